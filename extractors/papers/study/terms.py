"""The words for each hazard, with how strongly they say that a paper is about it.

Plurals, and `flooding` for `flood`, are implied. Of overlapping phrases the first and longest counts, so a phrase of
strength 0 hides the words inside it.
"""

from collections.abc import Iterator

TERMS = (
    ("flood", 1, "flood, floodwater, inundation, dam break, dambreak, dam breach, dam failure, levee breach"),
    ("flood", 1, "levee failure, dike breach, dike failure, paleoflood, palaeoflood, megaflood, glof, jokulhlaup"),
    ("flood", 0.5, "inundated, waterlogging, design storm, overtopping, flooded area"),
    ("flood", 0.3, "floodplain, flood plain, peak discharge, torrential rain, cloudburst"),
    ("flood", 0.2, "flooded, levee, peak flow"),
    (
        "flood",
        0,
        "flood tide, flood current, flood dominant, ebb and flood, flood and ebb, flood basalt, a flood of data",
    ),
    ("cyclone", 1, "hurricane, typhoon, tropical cyclone, tropical storm, superstorm, cyclonic storm, medicane"),
    ("cyclone", 0.5, "cyclone"),
    ("cyclone", 0.2, "tc"),
    ("storm", 1, "tornado, tornadoes, hailstorm, windstorm, wind storm, dust storm, sandstorm, derecho, supercell"),
    ("storm", 0.7, "thunderstorm, extratropical cyclone, extra tropical cyclone, extratropical storm, nor easter"),
    ("storm", 0.7, "midlatitude cyclone, mid latitude cyclone, mediterranean cyclone, winter cyclone"),
    ("storm", 0.4, "hail, lightning, squall line, gale, severe storm, winter storm, coastal storm"),
    ("earthquake", 1, "earthquake, quake, aftershock, mainshock, seismic hazard, seismic risk, seismicity"),
    ("earthquake", 0.4, "ground motion, coseismic, liquefaction, seismic vulnerability, seismic damage"),
    ("tsunami", 1, "tsunami, tsunami inundation, tsunami flood, paleotsunami, palaeotsunami"),
    ("volcano", 1, "volcanic eruption, eruption, volcanic hazard, volcanic ash, lava flow, pyroclastic flow"),
    ("volcano", 0.5, "volcano, volcanoes, lahar, volcanic activity, tephra"),
    ("drought", 1, "drought, megadrought"),
    ("drought", 0.3, "dry spell, water shortage, water scarcity"),
    (
        "landslide",
        1,
        "landslide, landsliding, debris flow, mudflow, mud flow, mudslide, rockfall, rock fall, rockslide",
    ),
    ("landslide", 1, "avalanche, slope failure, mass movement, landslip"),
    ("landslide", 0.5, "slope stability, slope instability, mass wasting, lahar"),
    ("extreme_temperature", 1, "heat wave, heatwave, extreme heat, cold wave, cold spell, blizzard, snowstorm"),
    ("extreme_temperature", 0.7, "ice storm, extreme temperature, temperature extreme, extreme cold, heat stress"),
    ("wildfire", 1, "wildfire, wild fire, forest fire, bushfire, bush fire, wildland fire, grassland fire, peat fire"),
    ("wildfire", 0.7, "post fire, postfire, burned area, burnt area, burn severity, fire regime, fire weather"),
    ("wildfire", 0.3, "fire, burned, burnt"),
    ("fire", 1, "building fire, urban fire, tunnel fire, residential fire, house fire, structure fire, tower fire"),
    ("fire", 1, "industrial fire, compartment fire, fire accident, fire safety"),
    ("explosion", 1, "gas explosion, dust explosion, explosion accident, cloud explosion, port explosion"),
    ("explosion", 0.4, "explosion"),
    ("collapse", 1, "building collapse, bridge collapse, structural collapse, progressive collapse, tunnel collapse"),
    ("mine_accident", 1, "mine accident, mining accident, mine disaster, mine explosion, mine fire, mine water inrush"),
    ("traffic_accident", 1, "traffic accident, road accident, traffic crash, traffic crashes, derailment"),
    ("traffic_accident", 1, "road crash, road crashes, railway accident, train accident, vehicle collision"),
    ("air_accident", 1, "aviation accident, aircraft accident, plane crash, air crash, aircraft crash"),
    ("water_accident", 1, "maritime accident, marine accident, ship collision, ferry disaster, ship accident"),
    ("poisoning", 1, "food poisoning, gas poisoning, monoxide poisoning"),
    ("pollution", 1, "oil spill, chemical spill, nuclear accident, nuclear disaster, pollution accident"),
    ("pollution", 0.4, "pollution, contamination, contaminated, contaminant"),
    ("epidemic", 1, "epidemic, pandemic, disease outbreak, covid"),
    ("epidemic", 0.5, "cholera, dengue, malaria, ebola, influenza, leptospirosis"),
    ("attack", 1, "terrorist attack, terrorism, mass shooting, bombing"),
    ("stampede", 1, "stampede, crowd crush, crowd disaster"),
)

FLOOD_TYPE_TERMS = (
    ("flash_flood", 1, "flashflood, mountain torrent, mountain flood disaster, mountain flood hazard"),
    ("river_flood", 1, "ice jam flood, snowmelt flood, floodplain inundation, river overflow"),
    ("coastal_flood", 0.7, "storm surge, storm tide, hurricane surge, extreme sea level, wave overtopping"),
    ("urban_flood", 1, "urban waterlogging, urban water logging, surface water flood, urban storm flood"),
    ("urban_flood", 1, "flood in urban, floods in urban, flooding in urban"),
    ("urban_flood", 0.2, "urban drainage, urban stormwater"),
)

FLOOD_MODIFIERS = {
    **dict.fromkeys(("flash", "torrential"), "flash_flood"),
    **dict.fromkeys(("river", "riverine", "fluvial", "overbank"), "river_flood"),
    **dict.fromkeys(("coastal", "tidal", "tide", "nuisance", "marine"), "coastal_flood"),
    **dict.fromkeys(("urban", "pluvial", "sewer", "street"), "urban_flood"),
}
"""Before a word for flood, alone or several together: `urban flash floods`, `fluvial and coastal inundation`."""

FLOOD_SETTINGS = {
    "river_flood": "river, fluvial, floodplain, flood plain, levee",
    "coastal_flood": "coastal, tide, sea level",
    "urban_flood": "urban, sewer, stormwater",
}
"""Where a paper names no kind of flood, its setting tells."""

OTHER_SENSES = {
    "flood": (
        "flood attack, flooding attack, ddos, denial of service, syn flood, http flood, flash crowd, "
        "ad hoc network, routing protocol, oil recovery, polymer flood, core flood, co2 flood, surfactant flood, "
        "waterflood, flood irrigation, flood irrigated, flood fill, fuel cell"
    ),
    "landslide": "avalanche photodiode, neuronal avalanche, electron avalanche, landslide victory",
    "volcano": "solar eruption, tooth eruption, mud volcano, volcano plot",
}
"""Each of these phrases counts against the hazard."""


def inflected(phrases: str) -> Iterator[str]:
    for phrase in phrases.split(", "):
        yield from (phrase + ending for ending in ("", "s", *(("ing", "ings") if phrase.endswith("flood") else ())))
