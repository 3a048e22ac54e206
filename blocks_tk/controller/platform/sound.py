"""Effects and music. One thread does all the work, so that sound never delays a key."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread

from blocks_tk.assets import asset
from blocks_tk.controller.platform import sdl
from blocks_tk.i18n import N_, Message, Refusal
from blocks_tk.model.events import Cue, Event, Locked
from blocks_tk.model.scoring import QUAD

EFFECTS = (
    *("shift", "turn", "hold", "lock", "drop", "clear", "quad", "spin", "perfect", "garbage"),
    *("level", "count", "go", "win", "lose", "select", "confirm"),
)
_RATE = 22_050
_BUFFER = 512  # samples; a smaller one wakes the processor more often, in pause too
_CLOSE_SECONDS = 1.0
_SOUNDS = {
    Cue.SHIFTED: "shift",
    Cue.TURNED: "turn",
    Cue.HELD: "hold",
    Cue.LEVELLED_UP: "level",
    Cue.TOPPED_OUT: "garbage",  # the results have their own, longer sounds
    Cue.FINISHED: "go",
}


def sound_of(event: Event) -> str:
    if not isinstance(event, Locked):
        return _SOUNDS[event]
    clear = event.outcome.clear
    if clear.perfect:
        return "perfect"
    if clear.spin:
        return "spin"
    if clear.lines:
        return "quad" if clear.lines >= QUAD else "clear"
    if event.outcome.risen:
        return "garbage"
    return "drop" if event.hard_drop else "lock"


class Sound:
    """Silent until `start`, and for good if `problem` is set. No method waits but `close`."""

    def __init__(self) -> None:
        self.problem: Message | None = None
        self._thread = Thread(target=self._run, name="sound", daemon=True)
        self._jobs: SimpleQueue[Callable[[_Mixer], None] | None] = SimpleQueue()
        self._open = False
        self._effects_volume = self._music_volume = 100
        self._playing = False

    def start(self) -> None:
        if self._thread.ident is None:
            sdl.configure()
            self._thread.start()

    def play(self, name: str) -> None:
        if name not in EFFECTS:
            raise ValueError(f"there is no sound {name!r}")
        if self._open and self._effects_volume:
            self._jobs.put(lambda mixer: mixer.play(name, self._effects_volume))

    def set_volumes(self, effects: int, music: int) -> None:
        """Each from 0 to 100."""
        self._effects_volume, self._music_volume = effects, music
        self.music(self._playing)

    def music(self, playing: bool) -> None:
        """Pause the loop, or let it go on from where it was."""
        self._playing = playing
        if self._open:
            self._jobs.put(self._update_music)

    def close(self) -> None:
        if self._thread.is_alive():
            self._jobs.put(None)
            self._thread.join(_CLOSE_SECONDS)

    def _update_music(self, mixer: "_Mixer") -> None:
        mixer.music(self._music_volume if self._playing else 0)

    def _run(self) -> None:
        if not sdl.load():
            self.problem = Message(
                "Sound and gamepads need pygame-ce. To get it, run: pip install pygame-ce"
            )
            return
        try:
            mixer = _Mixer()
        except Refusal as refusal:
            self.problem = refusal.args[0]
            return
        finally:
            sdl.ready.set()
        self._open = True
        self._update_music(mixer)
        while job := self._jobs.get():
            job(mixer)
        self._open = False
        mixer.close()


class _Mixer:
    """The open device. Only the sound thread touches it."""

    def __init__(self) -> None:
        mixer, audio, sdl2 = sdl.pygame.mixer, sdl.pygame._sdl2.audio, sdl.pygame._sdl2.sdl2
        no_device = Message("No sound device was found. Connect one and start the game again.")
        try:
            # Listing devices is quick; opening one that is not there can freeze Windows for 8 s.
            sdl2.init_subsystem(sdl2.INIT_AUDIO)
            if not audio.get_audio_device_names(False):
                raise Refusal(no_device)
            mixer.quit()  # `init` opens nothing while the audio subsystem is running
            mixer.init(_RATE, size=-16, channels=1, buffer=_BUFFER, allowedchanges=0)
        except RuntimeError as error:
            raise Refusal(no_device) from error
        self.close = mixer.quit
        try:
            self._effects = {name: mixer.Sound(asset("sounds", f"{name}.wav")) for name in EFFECTS}
            mixer.music.load(asset("sounds", "music.wav"))  # streamed from the file
        except (RuntimeError, OSError) as error:
            self.close()
            text = N_("The sounds could not be loaded ({cause}). Install the game again.")
            raise Refusal(Message(text, cause=error)) from error
        # With a channel each, a run of shifts can neither pile up nor crowd out a clear.
        mixer.set_num_channels(len(EFFECTS))
        self._channels = {name: mixer.Channel(index) for index, name in enumerate(EFFECTS)}
        self._music, self._music_begun = mixer.music, False

    def play(self, name: str, volume: int) -> None:
        self._effects[name].set_volume(volume / 100)
        self._channels[name].play(self._effects[name])

    def music(self, volume: int) -> None:
        self._music.set_volume(volume / 100)
        if not volume:
            self._music.pause()
        elif self._music_begun:
            self._music.unpause()
        else:
            self._music.play(loops=-1, fade_ms=400)
            self._music_begun = True
