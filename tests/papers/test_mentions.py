"""Linking and relations. Spans are written {in braces}."""

import re

import pytest

from extractors.papers.lexicon import Lexicon
from extractors.papers.linking import link
from extractors.papers.relations import relations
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
        ("R", "R2"),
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
    ],
)
def test_relations(label, marked, expected):
    assert "".join((relation or "-")[0] for relation in relations(*parse(marked), label)) == expected
