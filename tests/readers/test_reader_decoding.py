import pytest

ENGLISH = "title,text\nFloods,The café’s gauge read 25 °C.\nDroughts,We fitted α and β to it.\n"
CHINESE = "标题,正文\n某县暴雨,某县突降暴雨，城区多条道路出现积水。\n某市火灾,某市一家工厂发生火灾，三人受伤。\n"


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    ("text", "encoding"), [(ENGLISH, "utf-8"), (ENGLISH, "utf-8-sig"), (CHINESE, "utf-8"), (CHINESE, "gbk")]
)
def test_a_stray_byte_never_garbles_the_file(refusal, name, text, encoding):
    data = text.encode(encoding)
    for byte in (b"\xa0", b"\xe9", b"\xff"):
        assert "damaged byte" in refusal(name, data[:-1] + byte + b"\n")


def test_a_file_cut_inside_a_character(refusal):
    assert "damaged byte" in refusal("a.txt", CHINESE.encode()[:-2])


def test_files_of_two_encodings_joined(refusal):
    assert "mixes encodings" in refusal("a.csv", ENGLISH.encode() + "Storms,São Paulo\n".encode("cp1252"))


@pytest.mark.parametrize(("text", "encoding"), [("We ran SWAT.", "utf-16-le"), ("Наводнение в городе.", "cp1251")])
def test_an_unknown_encoding_is_named(refusal, text, encoding):
    assert "save it again as UTF-8" in refusal("a.txt", text.encode(encoding))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("São João — 5 °C ± 2, “wet”, ½ µm.", "cp1252"),
        ("某縣發生地震，3人受傷。", "big5"),
        ("某省气象台启动台风Ⅲ级应急响应", "gbk"),
        ("We computed Sen’s slope for each gauge.", "gbk"),
        ("The basin is in the 陕北 region of China.", "gbk"),
        ("The water was kept at 25 °C.", "gbk"),
    ],
)
def test_short_texts_in_windows_encodings(read_one, text, encoding):
    assert read_one("a.txt", text.encode(encoding)).sections[0].text == text
