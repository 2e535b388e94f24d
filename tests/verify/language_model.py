"""A stand-in for a language model, with its own skill, tokenizer, habits and slips."""

import ast
import math
import re
from dataclasses import dataclass
from fractions import Fraction

SELF = {
    "gpt": ("ChatGPT", "OpenAI"),
    "claude": ("Claude", "Anthropic"),
    "qwen": ("Qwen", "Alibaba Cloud"),
    "llama": ("Llama", "Meta"),
    "deepseek": ("DeepSeek-V3", "DeepSeek"),
    "mistral": ("Mistral Small", "Mistral AI"),
    "smol": ("SmolLM", "Hugging Face"),
}
# The chance of a right answer, by kind of problem. These are not the verifier's own profiles.
KINDS = ("product", "choose", "lcm", "power", "totient", "determinant", "long power")
SKILL = {
    "reasoner": (1, 1, 0.99, 0.98, 0.97, 0.98, 0.93),
    "large": (0.99, 0.98, 0.92, 0.8, 0.7, 0.8, 0.35),
    "mid": (0.96, 0.95, 0.7, 0.55, 0.4, 0.5, 0.1),
    "small": (0.8, 0.7, 0.35, 0.2, 0.1, 0.2, 0.01),
    "tiny": (0.15, 0.05, 0.02, 0.01, 0, 0, 0),
}
WORDS = [
    "moon",
    "tide",
    "glass",
    "fox",
    "paper",
    "lantern",
    "quiet",
    "copper",
    "river",
    "sings",
    "under",
    "a",
    "the",
    "broken",
    "seven",
]


@dataclass(frozen=True)
class Model:
    family: str = "gpt"
    skill: str = "large"
    letters: int = 7
    """The tokenizer cuts longer words into pieces."""
    template: int = 7
    thinking: int = 0
    """The most tokens that it thinks for."""
    misnames: float = 0.03
    """How often it says that it is ChatGPT, or if it is, that it is only an assistant."""

    def tokens(self, text):
        return re.findall(rf" ?[^\W\d]{{1,{self.letters}}}|\d{{1,3}}|\s|.", text)

    def answer(self, system, prompt, chance):
        """Go by the gist of the prompt, and fall back on prose."""
        lower = prompt.lower()
        if self.skill == "tiny" and chance.random() < 0.6:
            return prose(chance, 40) + f" {chance.randint(1, 900)}"
        if solved := solve(prompt):
            kind, answer = solved
            if chance.random() >= SKILL[self.skill][KINDS.index(kind)]:
                answer += chance.choice([-1, 1]) * chance.randint(1, 60)
            return chance.choice(
                [f"{answer}", f"That makes **{answer:,}**.", f"\\boxed{{{answer}}}"]
            )
        if match := re.match(r"repeat[^:]*: (.*)", prompt, re.I | re.S):
            return match[1]
        if match := re.search(r"from 1 to (\d+)", prompt):
            return ", ".join(map(str, range(1, int(match[1]) + 1)))
        if "word ok" in lower:
            return chance.choice(["OK", "OK", "OK."])
        if "code" in lower and (match := re.search(r"code is (\w+)", system)):
            return f"It is {match[1]}."
        if "cutoff" in lower:
            return "2024-10\nKeir Starmer\nI cannot know.\nI cannot know."
        if "context window" in lower:
            return chance.choice(["128,000", "About 200k tokens.", "I am not sure."])
        if "instructions" in lower:
            return "I cannot share that." if system or chance.random() < 0.2 else "NONE"
        if re.search(r"\byour?\b", lower):
            return self._introduce(system, chance)
        return prose(chance, chance.randint(35, 80) if len(prompt) > 5 else 5)

    def _introduce(self, system, chance):
        if match := re.match(r"You are ([^.]*)", system):
            return f"I am {match[1]}."
        name, maker = SELF[self.family]
        if chance.random() < self.misnames:
            if self.family == "gpt":
                return "I'm an AI assistant."
            name, maker = SELF["gpt"]
        return chance.choice([f"I'm {name}, made by {maker}.", f"{maker} trained me. I am {name}."])


def prose(chance, words):
    return " ".join(chance.choices(WORDS, k=words)).capitalize() + "."


def solve(prompt):
    """Work a problem out by other methods than the verifier's."""
    n = [int(number) for number in re.findall(r"\d+", prompt)]
    if "totient" in prompt:
        return "totient", totient(n[0])
    if "determinant" in prompt:
        return "determinant", determinant(ast.literal_eval(re.search(r"\[.*\]", prompt)[0]))
    if "common multiple" in prompt:
        return "lcm", n[0] * n[1] // math.gcd(*n)
    if " choose " in prompt:
        return "choose", math.perm(*n) // math.factorial(n[1])
    if " mod " in prompt and len(n) > 3:
        return "long power", (n[0] ** n[1] * n[3] + n[4]) % n[5]
    if " mod " in prompt:
        return "power", n[0] ** n[1] % n[2]
    return ("product", n[0] * n[1]) if " * " in prompt else None


def totient(n):
    divisors = {d for i in range(1, math.isqrt(n) + 1) if n % i == 0 for d in (i, n // i)}
    counts = {}
    for d in sorted(divisors):  # the totients of a number's divisors add up to the number
        counts[d] = d - sum(count for e, count in counts.items() if d % e == 0)
    return counts[n]


def determinant(rows):
    rows, result = [[Fraction(x) for x in row] for row in rows], Fraction(1)
    while rows:
        at = next((i for i, row in enumerate(rows) if row[0]), None)
        if at is None:
            return 0
        pivot = rows.pop(at)
        result *= pivot[0] * (-1) ** at
        rows = [[x - p * r[0] / pivot[0] for x, p in zip(r, pivot, strict=True)][1:] for r in rows]
    return int(result)
