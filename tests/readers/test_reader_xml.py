from extractors.sections import Section


def jats(body, meta="", doctype=""):
    title = "<title-group><article-title>A <italic>flood</italic></article-title></title-group>"
    return f"{doctype}<article><front><article-meta>{title}{meta}</article-meta></front><body>{body}</body></article>"


def test_jats_metadata(read_one):
    meta = """<article-id pub-id-type="doi">10.5555/AB</article-id>
        <contrib-group><contrib><name><surname>Alpha</surname><given-names>A</given-names></name></contrib>
        <contrib contrib-type="editor"><name><surname>Beta</surname></name></contrib></contrib-group><aff>A lab</aff>
        <pub-date pub-type="collection"><year>2019</year></pub-date>
        <pub-date pub-type="epub"><day>3</day><month>2</month><year>2019</year></pub-date>
        <abstract abstract-type="teaser"><p>Read on.</p></abstract><abstract><p>It rained.</p></abstract>"""
    document = read_one("a.xml", jats("", meta))
    assert (document.title, document.doi, document.date) == ("A flood", "10.5555/ab", "2019-02-03")
    assert (document.authors, document.text_level) == (("Alpha, A",), "abstract")
    assert document.sections == (Section("Abstract", "It rained."),)


def test_floats_formulas_and_nested_lists(read_one):
    body = """<sec><label>2</label><title>Methods</title><sec><title>Routing</title>
        <p>We ran <fig><caption><p>Map.</p></caption></fig>SWAT<sup><xref ref-type="bibr">12</xref></sup>.</p>
        <p>Steps:<list><list-item><p>One</p><list><list-item><p>Two</p></list-item></list></list-item></list></p>
        <disp-formula>x=1</disp-formula></sec><p>After.</p></sec><sec><title>Funding</title><p>A grant.</p></sec>"""
    assert read_one("a.xml", jats(body)).sections == (
        Section("Methods > Routing", "We ran SWAT [12].\nSteps:\nOne\nTwo"),
        Section("Methods", "After."),
    )


def test_named_entities_survive_without_their_dtd(read_one):
    doctype = '<!DOCTYPE article SYSTEM "JATS-archivearticle1.dtd" [<!ENTITY model "SWAT">]>'
    document = read_one("a.xml", jats("<p>&model; 1990&ndash;2000 &lt;5&nbsp;m &amp;c</p>", doctype=doctype))
    assert document.sections[0].text == "SWAT 1990–2000 <5 m &c"


def test_external_entities_are_never_loaded(read_all, tmp_path):
    (tmp_path / "note.txt").write_text("private words")
    (tmp_path / "note.dtd").write_text('<!ENTITY note "private words">')
    for doctype in (
        f'[<!ENTITY note SYSTEM "{tmp_path.as_uri()}/note.txt">]',
        f'[<!ENTITY % more SYSTEM "{tmp_path.as_uri()}/note.dtd"> %more;]',
        f'SYSTEM "{tmp_path.as_uri()}/note.dtd"',
    ):
        assert "private" not in repr(read_all("a.xml", jats("<p>&note;</p>", doctype=f"<!DOCTYPE article {doctype}>")))


def test_entities_cannot_multiply(refusal):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    assert "XML" in refusal("a.xml", jats("<p>&e9;</p>", doctype=f'<!DOCTYPE article [<!ENTITY e0 "a">{entities}]>'))


def test_broken_and_foreign_xml(read_all, refusal):
    assert read_all("a.xml", "<article>\n<p></article>")[0].source == "a.xml:2"
    assert "<project>" in refusal("a.xml", "<project/>")


def test_flat_tei_sections(read_one):
    document = read_one(
        "a.tei.xml",
        """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Floods</title></titleStmt>
        <publicationStmt><date when="2018-02"/></publicationStmt></fileDesc></teiHeader><text><body>
        <div><head>Introduction</head><p>One.</p></div><div><head>Setting</head><p>Two.</p></div>
        <div><head>Methods</head></div><div><head>Routing</head><p><s>Three.</s><s>Four.</s></p></div>
        <div><head>Calibration</head><p>Five.</p><formula>x</formula></div><div><head>Results</head><p>Six.</p>
        <p>Author Contributions: all.</p></div>
        <figure><head>Figure 1</head><figDesc>Map.</figDesc></figure></body>
        <back><div type="acknowledgement"><p>Thanks.</p></div></back></text></TEI>""",
    )
    assert (document.title, document.year, document.date) == ("Floods", 2018, None)
    assert {section.heading: section.text for section in document.sections} == {
        "Introduction": "One.",
        "Setting": "Two.",
        "Methods > Routing": "Three. Four.",
        "Methods > Calibration": "Five.",
        "Results": "Six.",
    }


def test_cec_text_has_no_indentation(read_one):
    document = read_one(
        "a.xml",
        """<Body><Title>某县火灾</Title><ReportTime>2014年3月31日01:57</ReportTime>来源: 某晚报
        <Content> <Paragraph> <Sentence>
            <Event> <Time>29日</Time>， <Location>Blue Bay商店</Location>发生
                <Denoter>火灾</Denoter> </Event>。
        </Sentence> </Paragraph> <Paragraph><Sentence>无人受伤。</Sentence></Paragraph> </Content></Body>""",
    )
    assert (document.kind, document.title, document.date, document.outlet) == (
        "report",
        "某县火灾",
        "2014-03-31",
        "某晚报",
    )
    assert document.sections == (Section(None, "29日，Blue Bay商店发生火灾。\n无人受伤。"),)
