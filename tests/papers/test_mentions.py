"""Linking and relations. Spans are written {in braces}."""

import re

import pytest

from extractors.papers.generic import without_generic
from extractors.papers.lexicon import Lexicon
from extractors.papers.linking import link
from extractors.papers.relations import relations
from extractors.papers.results import Mention, Method, PaperSentence
from extractors.spans import Span

LEXICON = Lexicon.load()


def parse(marked):
    names = enumerate(re.finditer(r"\{.*?\}", marked))
    spans = [Span(name.start() - 2 * n, name.end() - 2 * n - 2, "method") for n, name in names]
    return re.sub("[{}]", "", marked), spans


def linked(*paper):
    return link(*zip(*map(parse, paper), strict=True), LEXICON)


def ids(*paper):
    return [identifier for row in linked(*paper)[0] for identifier in row]


def id_of(name):
    return ids(f"We ran {{{name}}}.")[0]


def test_aliases_are_one_method_across_papers():
    assert ids("We ran the {Storm Water Management Model} ({SWMM}).") + ids("We ran {SWMM}.") == ["swmm"] * 3


@pytest.mark.parametrize(
    "names",
    [
        ("HEC-RAS", "HEC RAS", "Hec–Ras", "HECRAS", "HEC-RAS model", "HEC-RAS 6.1"),
        ("Manning's equation", "Manning formula", "Manning’s equations"),
        ("R2", "R²", "R-2", "coefficient of determination"),
        ("Frank copula", "Frank"),
        ("GEV", "GEV distribution", "generalised extreme value distributions"),
        ("storm-water pulse optimiser", "Stormwater Pulse Optimizers", "storm water pulse optimizer method"),
        ("Okoro's neighbour index", "Okoro neighbor indices"),
        ("QXNet", "QX-Net", "qxnet model"),
        ("regional flood frequency analysis", "regional flood frequency method", "RFFA"),
        ("shallow water equations", "2D shallow water model", "two-dimensional shallow-water equations"),
        ("GFS", "NCEP GFS", "NOAA's Global Forecast System"),
        ("CFSv2", "NCEP Climate Forecast System version 2"),
        ("gamma distribution", "gamma probability distribution function"),
        ("Mann-Kendall", "Mann-Kendal", "classical Mann-Kendall test statistic", "Mann-Kenndall"),
        ("IBTrACS", "IBTrACs"),
    ],
)
def test_spellings_merge_across_papers(names):
    assert len(set(map(id_of, names))) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("SWAT", "SWAT+", "SWAT-CUP", "SWAT-X"),
        ("Sentinel-1", "Sentinel-2"),
        ("LSTM", "BiLSTM", "ConvLSTM"),
        ("MIKE 11", "MIKE 21"),
        ("R", "R2", "R(Z)"),
        ("SVM", "SVM-copula"),
        ("L-moment ratio diagram", "LH-moment ratio diagram"),
        ("Pearson correlation", "linear model"),
        ("stochastic storm transposition", "NOAA SST"),
        ("GPS", "GPs"),
        ("QX", "QX+", "QX2.1", "QX21"),
        ("Gumbel distribution", "Gumbel copula"),
        ("Pearson correlation", "Pearson distribution"),
        ("α", "β", "%", "&"),
    ],
)
def test_near_names_stay_apart(names):
    assert len(set(map(id_of, names))) == len(set(ids(", ".join(f"{{{name}}}" for name in names)))) == len(names)


def test_a_shared_long_form_does_not_fuse_near_names():
    assert ids("We ran the Soil and Water Assessment Tool ({SWAT+}), not {SWAT}.") == ["swat-plus", "swat"]


@pytest.mark.parametrize(
    ("context", "meaning"),
    [
        ("We took the standardized precipitation index (SPI).", "standardized-precipitation-index"),
        ("In drought, we took the stream power index (SPI).", "stream-power-index"),
        ("We took the surge potential index (SPI).", "surgepotentialindex"),
        ("The stream power index matters.", "stream-power-index"),
        ("Droughts are long.", "standardized-precipitation-index"),
        ("Drought lowers landslide susceptibility.", "spi"),
        ("It rained.", "spi"),
    ],
)
def test_one_abbreviation_means_what_its_paper_says(context, meaning):
    assert ids("We mapped {SPI}.", context) == [meaning]


@pytest.mark.parametrize(
    ("short", "long", "listed"),
    [
        ("SWAT", "Soil and Water Assesment Tool", True),
        ("MPE", "Multi-Sensor Precipitation Estimate", True),
        ("TMI", "Tropical Rainfall Measuring Mission (TRMM) Microwave Imager", True),
        ("SWAT", "Surface Water Assessment Technique", False),
        ("SRI", "standardized rainfall index", False),
        ("ICON", "Integrated Coastal Observing Network", False),
    ],
)
def test_a_definition_is_the_lexicons_only_if_its_wording_is(short, long, listed):
    first, second = ids(f"We used the {{{long}}} ({{{short}}}).")
    assert first == second
    assert (first in LEXICON.methods) == listed


def test_two_letters_alone_are_not_enough():
    assert ids("We used {SA}.") == ["sa"]
    assert ids("Our global optimiser is {SA}.") == ["simulated-annealing"]


def test_an_abbreviation_with_an_everyday_sense_needs_support():
    assert ids("Warnings went out by {SMS}.") == ["sms"]
    assert ids("We solved the {SWE} in {HEC-RAS}.") == ["shallow-water-equations", "hec-ras"]


def test_a_description_is_what_its_acronym_names():
    assert ids("We ran a {Lagrangian plume model} ({FLEXPART}).") == ["flexpart"] * 2
    assert ids("We used {machine learning} ({XGBoost}).") == ["machine-learning", "xgboost"]
    assert len(set(ids("We built a {ring-width chronology} ({WAM})."))) == 2


def test_initials_take_all_of_an_acronym():
    assert len(set(ids("We built a {GPS drift index}.", "The {GPSDI} rose."))) == 1


def kept(*paper, section="Abstract", lexicon=LEXICON):
    texts, spans = zip(*map(parse, paper), strict=True)
    found, methods = link(texts, spans, lexicon)
    sentences = [
        PaperSentence(text, section, "usage", 0.9, tuple(Mention(*s, id, "uses") for s, id in zip(*row, strict=True)))
        for text, *row in zip(texts, spans, found, strict=True)
    ]
    return without_generic(sentences, methods, lexicon.methods)


@pytest.mark.parametrize(
    "text",
    [
        "We ran a {flash flood routing model} and a {2D numerical simulation}.",
        "Five {general circulation models} ({GCMs}) gave the rain under {RCP8.5}.",
        "The {leaf area index} ({LAI}) came from the {Delta Forestry Institute} ({DFI}).",
        "Published under {CC BY-NC-ND}.",
    ],
)
def test_what_names_no_method_is_dropped_with_its_class(text):
    assert kept(text) == ((PaperSentence(parse(text)[0], "Abstract"),), ())


def test_general_words_can_make_a_proper_name():
    assert kept("We ran the {Coastal Risk Assessment Framework}.")[1]
    assert kept("We built a {flood routing system} ({FRS}).")[1]
    assert not kept("{Flash Flood Simulation} in Hills", section="title")[1]


def test_a_users_entry_is_never_generic():
    assert kept("We took the {LAI}.", lexicon=Lexicon([Method("lai", "LAI", "data")]))[1]


def test_a_word_in_a_title_of_capitals_is_no_acronym():
    sentences, methods = kept("{FLASH} FLOODS IN {SWAT} BY {KRIGING}", "A flash flood is mapped by kriging.")
    assert [span.method for span in sentences[0].spans] == [method.id for method in methods] == ["swat", "kriging"]


def test_an_unlisted_method_has_the_papers_names():
    (method,) = linked("We built a {pulse routing scheme} ({PRS}).", "Two {PRSs} ran.")[1]
    assert (method.name, method.family, method.aliases) == ("pulse routing scheme", None, ("PRS", "PRSs"))


@pytest.mark.parametrize(
    ("label", "marked", "expected"),
    [
        ("usage", "We applied the {trend test} of Mann (1945).", "u"),
        ("usage", "The {test} of Mann (1945) applied to each gauge was two-sided.", "u"),
        ("usage", "We used the widely used {SWAT}, {VIC} and {HBV}.", "uuu"),
        ("usage", "Following Lee (2016), who used {kriging}, we filled the gaps.", "u"),
        ("usage", "Although {SWAT} has been widely used, we apply it to a polder with {ERA5}.", "uu"),
        ("quotation", "{SWAT} has been widely applied [4-7].", "q"),
        ("other", "{RF} reached the highest {AUC}.", "--"),
        *[
            (label, "Lee (2016) applied {kriging}, whereas we use a {random forest}.", "qu")
            for label in ("usage", "quotation", "other")
        ],
        ("usage", "We use a {random forest}, while Lee et al. [3] relied on {kriging} and {IDW}.", "uqq"),
        ("usage", "Unlike earlier studies that used {SWAT}, {VIC} or {HBV}, we train an {LSTM}.", "qqqu"),
        ("usage", "Unlike Lee (2016), who used {SWAT}, this study employs {VIC}.", "qu"),
        ("usage", "While previous studies used {SWAT}, {VIC} was chosen for its speed.", "qu"),
        ("usage", "{Kriging} was used by Lee (2016); here we adopt {IDW}.", "qu"),
        ("usage", "Lee (2016) used {SWAT} and we use {VIC}.", "qu"),
        ("usage", "We did not use {HEC-RAS}.", "-"),
        ("quotation", "We didn't use {HEC-RAS}.", "-"),
        ("usage", "{HEC-RAS} and {MIKE 11} were not used, but {SWMM} was.", "--u"),
        ("usage", "We used neither {SWAT} nor {VIC}.", "--"),
        ("usage", "We did not use {SWAT}, {VIC} or {HBV} but ran {GR4J}.", "---u"),
        ("usage", "Instead of the {Storm Water Management Model} ({SWMM}), {MIKE URBAN} was run.", "--u"),
        ("usage", "We chose {IDW} rather than ordinary {kriging} in {ArcGIS}.", "u-u"),
        ("usage", "We ran {WRF} without {data assimilation}.", "u-"),
        ("usage", "We ran {WRF} with and without {data assimilation}.", "uu"),
        ("usage", "We modelled basins without gauges using {SWAT}.", "u"),
        ("usage", "We used not only {SWAT} but also {VIC}.", "uu"),
        ("usage", "We used {SWAT}, not {VIC}.", "u-"),
        ("other", "Neither {kriging} nor {IDW} could be applied, so we used {Thiessen polygons}.", "--u"),
        ("other", "We did not use {HEC-RAS}.", "-"),
    ],
)
def test_relations(label, marked, expected):
    assert "".join((relation or "-")[0] for relation in relations(*parse(marked), label)) == expected
