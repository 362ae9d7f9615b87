"""Records that are hard to show: markup in every field, no date, and characters beyond UTF-16's single units."""

MARKUP = "<img src=/planted onerror=window.planted=1> ![x](/planted) **bold** :red[red] '}) RETURN 1 //"
AWKWARD_COLLECTION = "**odd** ![x](/planted)"
WIDE = "水温２５℃……ＧＰＳ显示𠮷安受灾，𠮷𠮷村发生洪水，造成3人死亡。"

AWKWARD = [
    {
        "id": "marked-up",
        "title": f"=1+1 {MARKUP}",
        "authors": ["**Nobody**"],
        "url": "javascript:window.planted=1",
        "abstract": "We simulated the flood with SWMM, as ![x](/planted) and **bold** show.",
    },
    {"id": "wide", "title": "江西吉安洪水致3人死亡 ![x](/planted)", "text": f"江西省吉安市发生洪水。{WIDE}"},
]
