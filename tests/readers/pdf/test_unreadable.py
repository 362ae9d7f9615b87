from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader

from kg.readers import ReadOptions, read
from kg.readers.pdf import loading


def result(data):
    (only,) = read("paper.pdf", data, ReadOptions())
    return only


def add_scans(press, pages, stamp=""):
    for _ in range(pages):
        press.canvas.drawImage(ImageReader(Image.new("L", (6, 8), 200)), 0, 0, 600, 800)
        press.at(50, 780, stamp)
        press.new_page()


@pytest.mark.parametrize(("has_cover", "stamp"), [(False, ""), (False, "Downloaded from the library"), (True, "")])
def test_a_scan_is_named(press, prose, has_cover, stamp):
    if has_cover:
        press.text(prose("Aire"))
        press.new_page()
    add_scans(press, 3, stamp)
    assert "scanned" in result(press.data()).cause


def test_full_page_figures_do_not_make_a_scan(press, prose):
    for river in ("Aire", "Ouse"):
        press.text(prose(river))
        press.new_page()
    add_scans(press, 4)
    assert result(press.data()).sections[0].text == f"{prose('Aire')}\n{prose('Ouse')}"


def test_an_encrypted_file_is_named(make_press, prose):
    press = make_press(encrypt=StandardEncryption("open sesame"))
    press.text(prose("Aire"))
    assert "encrypted" in result(press.data()).cause


def test_a_file_with_only_an_owner_password_is_read(make_press, prose):
    press = make_press(encrypt=StandardEncryption("", ownerPassword="mine", canCopy=0))
    press.text(prose("Aire"))
    assert result(press.data()).sections[0].text == prose("Aire")


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda _: b"<html>Please log in</html>"])
def test_a_damaged_file_is_named(press, prose, damage):
    press.text(prose("Aire"))
    assert "damaged or incomplete" in result(damage(press.data())).cause


def test_text_that_decodes_to_symbols_is_named(press):
    press.text("!\"# $%&' ()*+ ,-./ " * 40)
    assert "fonts" in result(press.data()).cause


def test_too_many_pages_are_refused(press, monkeypatch):
    monkeypatch.setattr(loading, "MAX_PAGES", 2)
    add_scans(press, 3)
    assert "limit of 2 pages" in result(press.data()).cause


def test_threads_read_as_one_does(press, prose):
    for river in ("Aire", "Ouse", "Ure"):
        press.text(prose(river))
        press.new_page()
    data = press.data()
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(result, [data] * 40)) == {result(data)}
