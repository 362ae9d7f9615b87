"""Spans that name no method or data set: generic phrases, variables, scenarios, organisations and page furniture."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence

from msgspec.structs import replace

from extractors.papers.abbreviations import is_short_form
from extractors.papers.names import name_key, name_words, spellings
from extractors.papers.results import Method, PaperSentence
from extractors.sections import TITLE

# A phrase of these words alone tells only the sort of thing: "distributed hydrological model".
_GENERAL_WORDS = frozenset(
    """atmospheric climate coastal disaster drought flash flood flooding flow groundwater hazard hydraulic hydrodynamic
    hydrologic hydrometeorological inundation land meteorological ocean precipitation rainfall reservoir risk river
    runoff storm streamflow surface surge urban water weather
    1 2 3 d analytic based conceptual conventional coupled deterministic dimensional distributed early empirical general
    global integrated linear lumped mathematical mesoscale multi multiple multivariate new non nonlinear nonparametric
    novel numerical one operational parametric physical physically probabilistic proposed qualitative quantitative real
    regional semi series simple spatial spatio spatiotemporal statistical stochastic temporal theoretical three time
    traditional two
    analysis assessment estimation evaluation forecast forecasting framework management mapping method model prediction
    routing simulation system warning""".split()
)
_ORGANISATION = re.compile(
    r" (?:administration|agency|bureau|cent(?:er|re)|commission|department|institute|laboratory|university)$",
    re.IGNORECASE,
)
_SCENARIO = re.compile(r"rcp\d.*|ssp\d.*|sres?(?:[ab]\d.?)?|(?:ipcc)?ar[3-6]|ipcc")

_SORTS = """general circulation model|global circulation model|global climate model|regional climate model|GCM|RCM|AGCM
|AOGCM|land surface model|LSM|limited area model|distributed hydrological model|rainfall-runoff model|hydrodynamic model
|digital elevation model|digital terrain model|digital surface model|DEM|DTM|DSM|drought index|flood index|skill score
|regression|linear model|kernel|ensemble|ensemble system|partitioning|probability theory
|asymptotic theory|probability distribution|probability distribution function|probability density function|PDF
|cumulative distribution function|CDF|flood frequency curve|flood frequency distribution|partial differential equation
|image analysis|automatic weather station|GPU|graphics processing unit|graphic processing unit|HPC
|high-performance computing|low impact development|green infrastructure|flood risk management|urban drainage system
|reservoir flood control operation|rainwater catchment system|flash flood|traditional method|proposed method"""
_QUANTITIES = """standard deviation|confidence interval|skewness|coefficient of skewness|bias|rho
|root mean square|RMS|leaf area index|LAI|snow water equivalent|SWE|sea surface temperature|SST|evapotranspiration
|potential evapotranspiration|PET|ET0|groundwater recharge|water surface elevation|total water level|potential intensity
|maximum potential intensity|mean sea level pressure|ocean heat content|turbulent kinetic energy|bulk Richardson number
|suspended particulate matter|total suspended solids|TSS|DIC|PCE|Manning coefficient|Manning roughness coefficient
|roughness coefficient|annual maximum rainfall|average recurrence interval|return period|rainfall threshold
|probable maximum flood|probable maximum precipitation|inflow design flood|particle size distribution
|quantitative precipitation forecast|QPF|relative error|VI|KDP"""
_PHENOMENA = """mesoscale convective system|MCS|planetary boundary layer|PBL|glacial lake outburst flood|cumulus
|microphysics|circulation pattern|Madden-Julian oscillation|Atlantic meridional mode|Interdecadal Pacific Oscillation
|Atlantic meridional overturning circulation|South Pacific convergence zone|last glacial maximum|marine heat wave"""
_OTHER_NAMES = """European Centre for Medium-Range Weather Forecasts|National Centers for Environmental Prediction
|National Center for Environmental Prediction|National Centers for Environmental Information|ECMWF|NCEP|NCAR|NOAA|NASA
|NESDIS|USGS|FEMA|ESRI|SCHAPI|National Weather Service|Special Report on Emissions Scenarios|SREX|SMS|JJA|DJF
|JSON|NetCDF|GFDL|Universal Transverse Mercator|CC BY|CC BY-NC|CC BY-NC-ND|peer review|HESS Opinions"""
_NOT_METHODS = frozenset(
    name_key(name) for names in (_SORTS, _QUANTITIES, _PHENOMENA, _OTHER_NAMES) for name in names.split("|")
)


def is_generic(name: str, *, proper: bool = False) -> bool:
    """Only for a name that the lexicon lacks. General words may make a `proper` name: Global Flood Model."""
    key = name_key(name)
    if key in _NOT_METHODS or _SCENARIO.fullmatch(key) or _ORGANISATION.search(name):
        return True
    return not proper and _GENERAL_WORDS.issuperset(name_words(name))


def without_generic(
    sentences: Sequence[PaperSentence], methods: Sequence[Method], listed: Container[str]
) -> tuple[tuple[PaperSentence, ...], tuple[Method, ...]]:
    """One paper's linked sentences and methods, less what names none. `listed` holds the lexicon's ids."""
    mentions = defaultdict(list)
    for sentence in sentences:
        for mention in sentence.spans:
            mentions[mention.method].append((sentence.text[mention.start : mention.end], sentence))

    def is_kept(method: Method) -> bool:
        if method.id not in listed:
            capitalised = any(name.istitle() and sentence.section != TITLE for name, sentence in mentions[method.id])
            return not is_generic(method.name, proper=capitalised or any(map(is_short_form, method.aliases)))
        # In a title set in capitals, the FLASH of FLASH FLOOD is no acronym.
        return not all(
            sentence.text.isupper() and name in spellings(method) and _is_ordinary_word(name, sentences)
            for name, sentence in mentions[method.id]
        )

    kept = {method.id: method for method in methods if is_kept(method)}
    return tuple(_keeping(kept, sentence) for sentence in sentences), tuple(kept.values())


def _is_ordinary_word(name: str, sentences: Sequence[PaperSentence]) -> bool:
    return name.isalpha() and any(re.search(rf"\b{name.lower()}\b", sentence.text) for sentence in sentences)


def _keeping(methods: Container[str], sentence: PaperSentence) -> PaperSentence:
    spans = tuple(mention for mention in sentence.spans if mention.method in methods)
    return replace(sentence, spans=spans) if spans else PaperSentence(sentence.text, sentence.section)
