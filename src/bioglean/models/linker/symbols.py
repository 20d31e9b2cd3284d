"""Chemistry's own abbreviations, which no paper defines. Their case matters: `Co` is not `CO`."""

import re

_ELEMENTS = """Li lithium Na sodium Mg magnesium Al aluminum Si silicon Cl chlorine Ca calcium Ti titanium Cr chromium
    Mn manganese Fe iron Co cobalt Ni nickel Cu copper Zn zinc As arsenic Se selenium Br bromine Rb rubidium
    Sr strontium Mo molybdenum Ag silver Cd cadmium Cs cesium Ba barium Gd gadolinium Pt platinum Au gold Hg mercury
    Pb lead K potassium O2 oxygen N2 nitrogen H2 hydrogen"""
_RESIDUES = """Ala alanine Arg arginine Asn asparagine Asp aspartate Cys cysteine Gln glutamine Glu glutamate
    Gly glycine His histidine Ile isoleucine Leu leucine Lys lysine Met methionine Phe phenylalanine Pro proline
    Ser serine Thr threonine Trp tryptophan Tyr tyrosine Val valine"""
_NAMES = dict(re.findall(r"(\w+) (\w+)", f"{_ELEMENTS} {_RESIDUES}"))
#: With a charge, as `Ca(2+)` and `Fe(III)` have, or a residue's number.
_SYMBOL = re.compile(r"([A-Z][a-z]?)(?:\(?\d?\+{1,3}\)?|\([IV]+\))?|([A-Z]2)|([A-Z][a-z]{2})(?:[ (-]?\d+\)?)?")


def chemical_name(text: str) -> str | None:
    match = _SYMBOL.fullmatch(text)
    return _NAMES.get(match[match.lastindex or 0]) if match else None
