"""What a model's name says about it, and which family an answer names."""

import re
from collections import Counter
from dataclasses import dataclass

TIERS = ("tiny", "small", "mid", "large")

# For each family: how its models are named, and how its maker is.
_FAMILIES = {
    "claude": ("claude", "anthropic"),
    "gpt": (r"chatgpt|gpt-?(?:[3-9](?!all)|oss)|^o[1-9]\b", r"open\s?ai"),
    "gemini": ("gemini|gemma", "google|deepmind|谷歌"),
    "llama": (r"llama(?![.-]?cpp)", r"meta(?![a-z-])"),
    "mistral": ("(?:mis|mix|minis|magis|codes|devs|pix)tral", r"mistral\s?ai"),
    "deepseek": ("deepseek", "深度求索"),
    "qwen": ("qwen|qwq|通义", "alibaba|tongyi|阿里"),
    "glm": ("(?:chat)?glm", r"zhipu|z\.ai|智谱"),
    "kimi": ("kimi", "moonshot|月之暗面"),
    "grok": ("grok", r"xai(?![a-z])"),
    "ernie": ("ernie|文心", "baidu|百度"),
}
_DENIAL = re.compile(
    r"(?:\bnot\b|n[’']t\b|\bunlike\b|\blike\b|不是).*?(?=[.;。；]\s|[,，—]|\bbut\b|$)"
)
_TIER_WORDS = {
    "small": {"haiku", "mini", "nano", "flash", "lite", "small", "tiny", "luna"},
    "mid": {"sonnet", "medium", "plus", "terra"},
    "large": {"opus", "fable", "mythos", "astra", "sol", "ultra", "max", "pro"},
}
_FLAGSHIP = re.compile(r"gpt-?(?:4o|4[.-]1\b|4-turbo|[5-9])|^o[13]\b")
_SIZE = re.compile(r"(?<![a-z\d.])(?:[ae]|\d+x)?(\d{1,4}(?:\.\d+)?b|\d{3}m)(?![a-z\d])")
_THINKER = re.compile(
    r"^o[1-9]\b|gpt-?(?:[5-9]|oss)|claude-[a-z]+-[5-9]|gemini-(?:2[.-]5|[3-9])|grok-[3-9]"
    r"|think|reason|qwq|qwen-?[3-9]|\br1\b"
)
_PREFIX = re.compile(r"^(?:\[[^\]]*\]\s*|.*[/\\]|(?:[a-z]+\.)*(?:anthropic|meta|openai)\.)+")
_SUFFIX = re.compile(
    r"(?:[-@:](?:\d{8}|\d{4}-\d\d-\d\d|\d\d-\d\d|\d{4}|0\d\d|v\d+:\d+|latest|preview|free)|\.gguf)$"
)

# Dollars for a million tokens in and out, from the vendors' price lists of December 2026.
_PRICES = {
    "claude-fable-5-1": (10.0, 50.0),
    "claude-opus-5-5": (4.0, 20.0),
    "claude-opus-5": (5.0, 25.0),
    "claude-sonnet-5-6": (2.0, 10.0),
    "claude-sonnet-5-5": (2.0, 10.0),
    "claude-sonnet-5": (2.0, 10.0),
    "claude-haiku-5-5": (0.1, 0.5),
    "claude-haiku-4-5": (1.0, 5.0),
    "gpt-6-astra": (10.0, 50.0),
    "gpt-6-sol": (2.0, 10.0),
    "gpt-6-luna": (0.1, 0.5),
    "gpt-5-6-sol": (4.0, 20.0),
    "gpt-5-6-terra": (2.0, 12.0),
    "gpt-5-6-luna": (0.2, 1.2),
}


@dataclass(frozen=True)
class Claim:
    """What can be expected of a model, going by its name alone."""

    canonical: str
    """The name without vendor, tag, date or punctuation."""
    families: tuple[str, ...]
    """More than one for a distilled model, such as `deepseek-r1-distill-qwen-7b`."""
    tier: str | None
    proprietary: bool
    """Only the vendor can run it, so nobody is hosting it themselves."""
    thinks: bool

    @property
    def family(self) -> str | None:
        return self.families[0] if self.families else None

    def dollars(self, input_tokens: int, output_tokens: int) -> float | None:
        price = _PRICES.get(self.canonical)
        return price and round((input_tokens * price[0] + output_tokens * price[1]) / 1e6, 6)


def claim_of(model: str) -> Claim:
    name = _PREFIX.sub("", model.strip().lower())
    while (shorter := _SUFFIX.sub("", name)) != name:
        name = shorter
    words = re.findall(r"[^\W_]+", name)
    found = {family: _find(models, name) for family, (models, _) in _FAMILIES.items()}
    families = sorted((family for family in found if found[family]), key=found.__getitem__)
    # A vendor's name comes first. Later on, it only says whose outputs a model was tuned on.
    vendor = re.match(r"claude|gemini|chatgpt|gpt-?[3-9](?!all)|o[1-9]\b", name)
    return Claim(
        canonical="-".join(words),
        families=tuple(families),
        tier=_tier(name, set(words), bool(families)),
        proprietary=bool(vendor),
        thinks=bool(_THINKER.search(name)),
    )


def family_named(answer: str) -> str | None:
    """The family that an answer names most, leaving aside what it denies being."""
    text = _DENIAL.sub(" ", answer.lower())
    found = sorted(
        (place, family)
        for family, patterns in _FAMILIES.items()
        for place in _find("|".join(patterns), text)
    )
    counts = Counter(family for _, family in found)
    return counts.most_common(1)[0][0] if counts else None


def tiers_below(claimed: str | None, observed: str | None) -> int:
    if claimed is None or observed is None:
        return 0
    return max(TIERS.index(claimed) - TIERS.index(observed), 0)


def _find(pattern: str, text: str) -> list[int]:
    return [match.start() for match in re.finditer(f"(?<![a-z])(?:{pattern})", text)]


def _tier(name: str, words: set[str], known_family: bool) -> str | None:
    """The lowest tier that the name can mean, since a higher one could accuse an honest host."""
    if sizes := _SIZE.findall(name):
        billions = min(float(size[:-1]) / (1000 if size[-1] == "m" else 1) for size in sizes)
        return TIERS[sum(billions >= start for start in (5, 30, 300))]
    for tier, marks in _TIER_WORDS.items():
        if marks & words and (known_family or tier == "small"):
            return tier
    return "large" if _FLAGSHIP.search(name) else None
