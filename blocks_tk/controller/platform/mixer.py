"""The sound device."""

from blocks_tk.assets import asset
from blocks_tk.controller.platform import sdl
from blocks_tk.controller.platform.music import Music
from blocks_tk.controller.platform.sound_effects import EFFECTS
from blocks_tk.i18n import N_, Message, Refusal

RATE = 22_050
BUFFER = 512  # samples; a smaller one wakes the processor more often, in pause too
FILE_ERRORS = (RuntimeError, OSError, ValueError)


def unloadable(cause: Exception) -> Message:
    text = N_("The sounds could not be loaded ({cause}). Install the game again.")
    return Message(text, cause=cause)


class Mixer:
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
            mixer.init(RATE, size=-16, channels=1, buffer=BUFFER, allowedchanges=0)
        except RuntimeError as error:
            raise Refusal(no_device) from error
        self.close = mixer.quit
        try:
            self._effects = {name: mixer.Sound(asset("sounds", f"{name}.wav")) for name in EFFECTS}
            self.music = Music()
        except FILE_ERRORS as error:
            self.close()
            raise Refusal(unloadable(error)) from error
        # With a channel each, a run of shifts can neither pile up nor crowd out a clear.
        mixer.set_num_channels(len(EFFECTS))
        self._channels = {name: mixer.Channel(index) for index, name in enumerate(EFFECTS)}

    def play(self, name: str, volume: int) -> None:
        self._effects[name].set_volume(volume / 100)
        self._channels[name].play(self._effects[name])
