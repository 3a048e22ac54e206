"""One of several opponents: a plain field, with its name and whom it last attacked."""

from blocks_tk.i18n import _
from blocks_tk.model.geometry import Geometry
from blocks_tk.view.game.field import Field
from blocks_tk.view.game.scene import PlayerState
from blocks_tk.view.toolkit.canvas import Stage
from blocks_tk.view.toolkit.cells import CellStyle
from blocks_tk.view.toolkit.layer import SMALL, TINY, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.words import shortened

CAPTION = 42  # the height of the two lines under the field
_ATTACK_SHOWN_MS = 2500


class SmallField:
    def __init__(self, stage: Stage, geometry: Geometry, room: Box, hue: str) -> None:
        self.field = Field(stage, geometry, room.cut_bottom(CAPTION)[1].inset(8, 0), hue)
        self.name, self._width = "", room.width - 4
        self._stage, self._caption, self._meter = stage, Layer(stage), Layer(stage)
        self._attack, self._attack_until = ("", False), 0
        self._shown: tuple[object, ...] = None, None

    def show_attack(self, victim: str, rows: int, is_on_first: bool, now: int) -> None:
        self._attack = f"{rows} → {shortened(victim.partition(' · ')[0], 9)}", is_on_first
        self._attack_until = now + _ATTACK_SHOWN_MS

    def draw(self, model: PlayerState, wins: int, has_won: bool, now: int) -> None:
        """Each part is painted by itself, so that no repaint spans two fields."""
        field, rows = self.field, model.position.grid.rows
        is_out = model.over and not model.won
        moved = field.piece.show(model.piece, CellStyle.PLAIN)
        if field.stack.show(rows, len(rows) * is_out, look=CellStyle.PLAIN) or moved:
            self._stage.flush()
        note, is_alarming = self._attack if now < self._attack_until else ("", False)
        note = _("Round won") if has_won else _("Out") if is_out else note
        caption, waiting = (self.name, wins, note, is_alarming), model.position.garbage.rows
        if waiting != self._shown[1]:
            with self._meter as layer:
                box = field.area_of(0, 0, 0, min(waiting, field.geometry.visible))
                layer.rect(box._replace(x=box.x - 8, width=5), layer.theme.pieces["Z"])
            self._stage.flush()
        if caption != self._shown[0]:
            with self._caption as layer:
                box, theme = field.box.around(self._width, field.box.height), layer.theme
                stars = f" ★{wins}" * (wins > 0)
                name = shortened(self.name, int(self._width / 7.5) - len(stars))
                layer.centred(box, box.bottom + 20, name + stars, SMALL)
                tone = theme.good if has_won else theme.bad if is_alarming else theme.dim
                layer.centred(box, box.bottom + 36, note, TINY._replace(bold=True), tone)
            self._stage.flush()
        self._shown = caption, waiting
