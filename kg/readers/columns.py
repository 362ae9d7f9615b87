"""The names that files give to a record's fields."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Where a file has several columns for one field, the earlier name wins. Two-letter names are Web of Science's tags.
_NAMES = {
    "id": "ut utuniquewosid eid uniqueid id ref accessionnumber covidence key pmid articleid newsid docid "
    "documentid recordid 编号 編號 新闻id 文章id 序号",
    "title": "title articletitle documenttitle papertitle itemtitle primarytitle newstitle headline ti "
    "标题 標題 新闻标题 新聞標題 文章标题 题目 题名 篇名",
    "text": "text fulltext body bodytext content contents articletext articlebody newscontent maintext article story "
    "正文 正文内容 新闻正文 文章正文 内容 內容 內文 新闻内容 新聞內容 文章内容 全文 文本 详情",
    "sections": "sections",
    "abstract": "abstract abstractnote abstracttext ab summary description 摘要 内容摘要 简介 导语",
    "date": "date publicationdate publisheddate publishdate pubdate datepublished published publishedat publishedon "
    "publishtime publishedtime pubtime releasedate reportdate reporttime coverdate pd datetime timestamp time "
    "发布时间 发布日期 發布時間 發布日期 發佈時間 發佈日期 发表时间 发表日期 报道时间 报道日期 发稿时间 出版日期 "
    "新闻时间 日期 时间 時間",
    "year": "year publicationyear publishedyear pubyear py 年份 出版年 发表年份 年",
    "doi": "doi di doilink doiurl",
    "url": "url link articleurl sourceurl weburl permalink 链接 連結 网址 網址 原文链接 新闻链接 文章链接",
    "authors": "authors author af authorfullnames au authornames creator byline 作者 记者",
    "journal": "journal journaltitle journalname sourcetitle publicationtitle booktitle journalbook "
    "venue so 期刊 刊名 期刊名称 文献来源",
    "keywords": "keywords authorkeywords keyword de indexkeywords keywordsplus manualtags 关键词 关键字 關鍵詞",
    "type": "documenttype dt type itemtype publicationtype 文献类型",
    "cited_by": "citedby citedbycount timescited timescitedwoscore tc timescitedalldatabases citationcount citations "
    "被引 被引频次 被引量",
    "retracted": "retracted isretracted",
    "outlet": "outlet source sourcename media newspaper publication sitename publisher "
    "来源 來源 新闻来源 文章来源 信息来源 媒体 媒体名称 发布机构",
    "kind": "kind",
}
_FIELDS = {name: (rank, field) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}
CONTENT_FIELDS = frozenset({"title", "text", "abstract", "sections"})

_SEPARATORS = re.compile(r"[\W_]+")
_REMARK = re.compile(r"\([^()]*\)")
_NOT_HAN = re.compile(r"[^\u4e00-\u9fff]+")


@lru_cache(maxsize=256)
def match_columns(names: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """Each name that we know, with its field; of two names for one field, the better comes first."""
    known = [(match, name) for name in names if (match := _match(name))]
    return tuple((name, field) for (_, field), name in sorted(known, key=lambda pair: pair[0]))


def known_fields(names: Iterable[str]) -> set[str]:
    return {match[1] for name in names if (match := _match(name))}


def _match(name: str) -> tuple[int, str] | None:
    plain = unicodedata.normalize("NFKC", name).casefold()
    # As it stands; without a remark, as in `Date (UTC)`; the Chinese half of `Title-题名`.
    spellings = (plain, _REMARK.sub("", plain), _NOT_HAN.sub("", plain))
    return next(filter(None, (_FIELDS.get(_SEPARATORS.sub("", spelling)) for spelling in spellings)), None)
