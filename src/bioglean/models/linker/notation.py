"""tmVar's description of a variant, as in `p|SUB|V|600|E`. It joins the spellings of one that has no rs number.

It names no gene, so it tells variants apart only within a paper.
"""

import re

from bioglean.formats.ids import DESCRIBED

_ACIDS = dict(
    pair.split(":")
    for pair in (  # noqa: SIM905
        "Ala:A Arg:R Asn:N Asp:D Cys:C Gln:Q Glu:E Gly:G His:H Ile:I Leu:L Lys:K Met:M Phe:F Pro:P Ser:S Thr:T Trp:W "
        "Tyr:Y Val:V Ter:X Stop:X *:X"
    ).split()
)
_LONG = re.compile("|".join(map(re.escape, _ACIDS)))
_PLACE, _ACID = r"(?P<place>(?:IVS)?[-+]?\d+(?:[-+_]\d+){0,3})", "[ACDEFGHIKLMNPQRSTVWXY]"
#: Of a mention without its spaces, brackets and prefix: the first that fits, with its usual level and its fields.
_FORMS = [
    (rf"{_PLACE}(?P<old>[ACGT])[>/](?P<new>[ACGT])", "c", "SUB|{old}|{place}|{new}"),
    (r"(?P<old>[ACGT])(?P<place>\d{1,3})(?P<new>[ACGT])", "", "SUB|{old}|{place}|{new}"),  # bases, or amino acids
    (rf"(?P<old>[ACGT]){_PLACE}(?P<new>[ACGT])", "c", "SUB|{old}|{place}|{new}"),
    (rf"(?P<old>{_ACID})(?P<place>\d+)>?(?P<new>{_ACID})", "p", "SUB|{old}|{place}|{new}"),
    (rf"(?P<old>{_ACID})(?P<place>\d+)(?P<new>{_ACID}?)fs(?:X(?P<end>\d*))?", "p", "FS|{old}|{place}|{new}|{end}"),
    (rf"{_PLACE}del(?P<old>[ACGT]*|\d+)", "c", "DEL|{place}|{old}"),
    (rf"{_PLACE}ins(?P<new>[ACGT]*|\d+)", "c", "INS|{place}|{new}"),
    (rf"{_PLACE}dup(?P<new>[ACGT]*)", "c", "DUP|{place}|{new}|"),
    (rf"(?:Δ|[dD]el(?:ta)?)(?P<old>{_ACID})(?P<place>\d+)", "p", "DEL|{place}|{old}"),
    (rf"(?P<old>{_ACID})(?P<place>\d+)del", "p", "DEL|{place}|{old}"),
]


def described(mention: str) -> tuple[str, ...]:
    """Its description, if it is one change at a stated place, in a usual notation."""
    text = re.sub(r"-*>|→", ">", re.sub(r"[\s()]", "", mention[:100]))
    short = _LONG.sub(lambda match: _ACIDS[match[0]], text)
    level, _, rest = short.rpartition(".")
    level = level or ("p" if short != text else "")
    for pattern, usual, fields in _FORMS if level in ("", "c", "g", "m", "p") else ():
        if match := re.fullmatch(pattern, rest):
            return (f"{DESCRIBED}{level or usual}|{fields.format_map(match.groupdict(''))}",)
    return ()
