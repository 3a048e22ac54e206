"""The tools of Practice, by keyboard, mouse and gamepad."""

import pytest

from blocks_tk.controller.input.keyboard import Key
from blocks_tk.storage.fumen import Page
from blocks_tk.storage.settings import parse
from blocks_tk.view.screens.practice import legible
from tests.view.test_layout import faults

BOARD = ("SS........", "JJJ.XXXXX.")


def board(window):
    return tuple(window.model.position.grid.board())


def state(window):
    position = window.model.position
    return board(window), position.queue.pieces, position.hold, window.model.rules.garbage


def pad(window, *buttons):
    for button in buttons:
        for down in (True, False):
            window.app._on_key(Key(f"pad_{button}", button, 0, pad=0), down)


def box_of(window, text):
    canvas = window.canvas
    return [canvas.bbox(i) for i in window.items("text") if canvas.itemcget(i, "text") == text][-1]


def test_each_tool_is_clicked_undone_redone_and_continued(open_window):
    window = open_window(source=[Page(BOARD, comment="#Q=[L](S)ZJTOIL")])
    states = [state(window)]
    for label in ("Mirror", "Garbage +4", "Auto garbage", "Clear field", "Garbage +1"):
        window.click(label)
        states.append(state(window))
    assert states[1][:3] == (("........ZZ", ".XXXXX.LLL"), "ZSLTOIJ", "J")
    (garbage,) = set(states[2][0][2:])
    assert len(states[2][0]) == 6 and garbage.count(".") == 1 and garbage[0] != "."
    assert states[3][3].announced and states[4][:3] == ((), "ZSLTOIJ", "J")
    for earlier in reversed(states[:-1]):
        window.tap("u")
        assert state(window) == earlier
    window.tap(*"yyyyy")
    assert state(open_window(resume=True)) == states[-1]


def test_garbage_that_would_not_fit_is_refused(open_window):
    window = open_window("practice")
    window.tap(*"444414")
    assert len(board(window)) == 17 and window.shows("too high for that much garbage")


def test_garbage_by_the_clock_waits_rises_and_is_saved(open_window):
    window = open_window("practice")
    window.tap(*"ttttt")
    assert window.shows("+1 every 1 s")
    window.until(lambda: window.model.position.garbage.rows, 3)
    assert not board(window)
    window.tap("space")
    risen = board(window)
    assert risen[-1].count("X") == 9 and board(open_window(resume=True)) == risen


def test_the_palette_paints_in_colour_and_erases_and_is_remembered(open_window):
    window = open_window("practice")

    def pick(index):
        swatches = [s for s in window.app.screen.layer.hotspots if s.box.width < 40]
        box = swatches[index].box
        window.drag(window.app.stage.pixel(box.centre, box.middle))

    window.drag(window.cell_pixel(0, 0), window.cell_pixel(4, 0))
    pick(-1)
    window.drag(window.cell_pixel(6, 0), window.cell_pixel(4, 0))
    pick(2)
    window.drag(window.cell_pixel(1, 0), window.cell_pixel(2, 0))
    assert board(window) == ("XTTX......",)
    window = open_window(resume=True)
    window.tap("Escape", "b", "Left", "space")
    assert board(window) == ("XTTX.....T",)


def test_a_gamepad_reaches_the_tools_the_brush_the_queue_and_the_pages(open_window):
    window = open_window(source=[Page(), Page(BOARD)])
    pad(window, "start", "down", "a", "rb", "down", "down", "right", "a")
    assert board(window) == ("........ZZ", ".XXXXX.LLL")
    pad(window, "up", "up", "up", "a", "up", "lb", "a", "b")
    assert board(window)[0] == "L.......ZZ"
    pad(window, "start", "down", "a", "down", "right", "a", "right", "a", "a", "start")
    assert window.model.position.queue.pieces.startswith("OO") and window.area.session


def test_the_queue_editor_stops_the_game_and_leaves_it_in_view(open_window):
    window = open_window(source=[Page(BOARD, comment="#Q=[](S)ZJTOIL")])
    colour = window.colour_at(*window.cell_pixel(0, 0))
    window.tap("g", "q", *"ti" * 25)
    now = window.game.now
    window.wait(0.15)
    assert window.game.now == now and window.shows("Now: SZJTOIL") and not list(faults(window))
    assert window.colour_at(*window.cell_pixel(0, 0)) == colour
    window.click("Cancel")
    assert window.model.position.queue.pieces == "SZJTOIL" and window.area.session


@pytest.mark.parametrize("size", [(800, 600), (1000, 800), (720, 1080)])
def test_a_long_comment_is_read_in_parts_beside_the_field(open_window, size):
    comment = "First 😀\x00\u202e " + "先搭好槽再旋入。" * 30 + "W" * 200 + " the very last"
    window = open_window(source=[Page(BOARD, comment=comment), Page(comment="#Q=[](T)I Go on")])
    window.resize(*size)
    field = window.area.view.panels[0].field.box
    left, _ = window.app.stage.pixel(field.x, 0)
    assert window.shows("First □")
    for _part in range(12):
        lines = [text for text in window.texts() if "WW" in text or "槽" in text]
        assert not list(faults(window)) and all(box_of(window, t)[2] < left for t in lines)
        if "last" in "".join(window.texts()):
            break
        window.tap("Tab")
    assert "last" in "".join(window.texts())
    window.tap("Next", "space")
    assert "Go on" in window.texts() and "Go on" in open_window(resume=True).texts()


def test_a_comment_loses_only_what_cannot_be_drawn():
    assert legible("a\tb\r\n\n\n{c}%\x1b e\u0301 你好") == "a b\n{c}% é 你好"
    assert legible("x" + "\u0351" * 50) == "x" + "\u0351" * 2


def test_a_new_default_key_gives_way_to_one_that_the_player_has_set(open_window, settings):
    text = "[keys.modern]\nhard_drop = i\n[keys.practice]\nundo = t\n"
    keys = parse(text.encode())[0].keys("editing")
    assert (keys["mirror"], keys["auto_garbage"], keys["paint"]) == ((), (), ("b",))
    settings(text)
    window = open_window("practice")
    window.tap("i", "i", "t")
    assert window.game.result().pieces == 1
