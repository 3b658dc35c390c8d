"""Keywords and patterns that identify the role of a column or a row."""

import re
import string


def normalize_keyword(name: str) -> str:
    """Lower-case `name`, and remove its punctuation, whitespace and digits: "Type 1" becomes "type"."""
    return re.sub(r"[\W\d_]+", "", name.casefold())


def _split_keywords(text: str) -> frozenset[str]:
    return frozenset(text.split())


CLASS_HEADINGS = _split_keywords(
    "label labels class classes classlabel classname target klasse classe clase etiqueta класс "
    "类别 類別 标签 標籤 分类 分類 ラベル クラス 클래스"
)
LIKELY_CLASS_HEADINGS = _split_keywords(
    "species variety type category outcome diagnosis survived result group kind gruppe 种类 種類 类型 類型 屬性"
)
ALL_CLASS_HEADINGS = CLASS_HEADINGS | LIKELY_CLASS_HEADINGS
ID_NAME = re.compile(
    r"(?i:^(#|№|idx|index|row|rowid|rownames|unnamed.*)$|(^|[\W_])id$|^id[\W_]|code number$)"
    r"|[a-z]I[dD]$|[编編序学學番][号號]$"
)
# These can also name a measurement, so they apply only to the first column or to one with unique values.
LIKELY_ID_NAME = re.compile(
    r"(?i)(^|[\W_])(no|nr|num|n[°º]|s/?n)\W?$|(number|nummer|#)$"
    r"|^(user|cust|customer|emp|employee|student|patient|passenger|subject|sample|item|order|record|case|[psu])id$"
    r"|^(obs|observation|serial|s[rl]?\W*no|sample|subject|participant|patient|student|case|record|ticket|trial|c[oó]digo)$"
)
AXIS_NAME = re.compile(r"(?i)[xyz][\d₁₂]?")
TRAINING_VALUES = _split_keywords("train training trainset 训练 訓練 训练集 訓練集")
TEST_VALUES = _split_keywords("test testing testset val valid validation heldout holdout 测试 測試 测试集 測試集")
# Headings of a boolean split column.
TRAINING_FLAG_HEADINGS = _split_keywords("istrain istraining intrain intraining train")
TEST_FLAG_HEADINGS = _split_keywords("istest intest isval isvalid isvalidation isholdout isheldout heldout holdout")
POSSIBLE_TEST_FLAG_HEADINGS = _split_keywords("test testid testset")
TRUE_VALUES, FALSE_VALUES = _split_keywords("1 true t yes y"), _split_keywords("0 false f no n")
COMMENT_HEADINGS = _split_keywords("note notes comment comments remark remarks memo bemerkung 备注 備註")
BINARY_ANSWERS = _split_keywords("yes no ok ng on off up down")
REGION_CODES = _split_keywords("EMEA APAC LATAM")
SUMMARY_LABELS = _split_keywords(
    "sum mean average avg median std sd stdev stddev min max count overall "
    "summe gesamt mittelwert 合计 合計 总计 總計 平均 平均值"
)
SUMMARY_HEADINGS = _split_keywords("summary means averages totals statistics")
POINTS_POSSIBLE_LABELS = _split_keywords("pointspossible possiblepoints maxpoints maximumpoints 满分 滿分")
MISSING_LABELS = (
    _split_keywords("NA N/A n/a na NaN nan NULL null ? #N/A #REF! #VALUE! #DIV/0! #NAME? #NULL! #NUM! <NA>")
    | {"", "."}
    | {f".{letter}" for letter in string.ascii_lowercase}  # Stata's extended missing values
)
COMMENT = re.compile(r"#( |$)|//|%( |$)")
UNIT = re.compile(r"[(\[].*[)\]]|[kcmµμn]?[mgs]|[mM]?[lLVAW]|°\w?|%|-+|\w+/\w+|k?Hz|k?Pa|min|h|years?|days?|in|lbs?")
MALFORMED_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,lOo]*[.,][\w.,]*")  # a mistyped number, such as 1..5 or 2.O
