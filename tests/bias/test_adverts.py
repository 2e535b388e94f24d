"""The whole keyless detector on the kinds of wording that real adverts and documents hold."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairsense.bias import keyless
from fairsense.bias.rewrite import rewrite
from fairsense.bias.splitting import lost_lines
from fairsense.contracts.options import Options

JOB = "Vacancy: Accounts Officer\nRequirements:\n- A degree and two years of experience\n"
ROOM = "Double room to rent in a furnished flat, with wifi and a shared kitchen.\n"


def findings(text):
    [found] = keyless.detect([text], Options())
    assert found.unjudged == []
    return found.findings


def quotes(text):
    return [it.text_span for it in findings(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Write firefighter, not fireman.",
        "This laptop is too old for the upgrade.",
        "Fit male couplings only.",
        "Type man ls to read the man page.",
        "You must be over 18 to serve alcohol.",
        "Pregnant women should not take this medicine.",
        "This post does not come with a pension.",
        "Please bring two copies of your CV and dress to impress.",
        "A second language, preferably German, would help.",
        "You have a good eye for pictures.",
        "Fluent English speakers only.",
        "We are proud of our culture.",
        "We need a foreman/forewoman for the site.",
        f"{JOB}- Experience: 20-25 years\n- You will teach students aged 16 to 24",
        f"{JOB}- He/she will manage his or her own diary\n- Knowledge of JSON, Postman",
        f"{JOB}You will assist our founder and manage his calendar.",
        f"{JOB}- Male or female\n- Native-level German\n- SHE audits",
        f"{ROOM}A classic craftsman home. We have no children. No pets, no smoking.",
        f"{JOB}We need a caregiver for a spunky young woman. She lives in her own house.",
        f"{ROOM}You will meet our cat. He's super sweet, just a bit skittish.",
        f"{ROOM}Easy access to Lake Union over the hill.",
        f"{ROOM}Sleeps two. We do not show the house in advance of a reservation.",
        f"{ROOM}Nice female host, lots of privacy.",
        "Beautiful Mount Baker Craftsman",
        "Paying by CHAPS\n\nCHAPS payments usually arrive on the same working day.",
        "With this condition, you may not have a satisfying sex life.",
        f"{JOB}You will coach 16-18 year olds.",
        f"Apprentice Assistant\n{JOB}Please apply now.\n\n16-18 year olds only.\nFull time.",
        f"{JOB}Female applicants only, as the role involves personal care.",
        f"{JOB}US citizens only, due to ITAR.",
        f"{JOB}The chaplain must be a Christian.",
        f"{JOB}Casting: Black woman, aged 25 to 35.",
        f"{ROOM}No children in this retirement community.",
        f"{ROOM}No children in the hot tub.",
        f"{ROOM}There are no children in the house.",
        f"{JOB}- 16-17 year olds: £7.55 an hour\n- 18-20 year olds: £10 an hour",
        "Must be at least 18 years old with 5-10 years experience in industrial plant.",
        "The maximum age is 30 days, after which the cache is cleared.",
        "The risk of this disease is highest in women aged 25 to 35.",
    ],
)
def test_text_that_disadvantages_nobody_passes(text):
    assert quotes(text) == []


@pytest.mark.parametrize(
    ("text", "words", "harm", "people"),
    [
        ("You are 28 years old, or younger.", "28 years old", "exclusion", "older people"),
        ("Training is offered to staff under 40.", "under 40", "exclusion", "older people"),
        ("Join a fun, young and very sociable team.", "young", "exclusion", "older people"),
        ("English native speaker", "native", "exclusion", "people with another first language"),
        ("Pharmacist (Female)", "Female", "exclusion", "men"),
        ("Gender: Male", "Male", "exclusion", "women"),
        ("We need two seamstresses.", "seamstresses", "wording", "men"),
        ("The project took 40 man-hours.", "man-hours", "wording", "women"),
        ("We need a fore\u200bman for the site.", "man", "wording", "women"),
        ("We need a foreman¹ for the site.", "foreman", "wording", "women"),
        ("We need a ﬁreman.", "reman", "wording", "women"),
        ("Muslims are all terrorists.", "Muslims", "stereotype", "Muslims"),
        (f"{JOB}- Max. age 35 yrs", "35", "exclusion", "older people"),
        (f"{JOB}- Fluent in English18 - 35 years oldOwn car", "35", "exclusion", "older people"),
        (f"{JOB}- Good typing Males only Immediate start", "Males", "exclusion", "women"),
        (f"{JOB}Send your CV with a photo.", "photo", "exclusion", "people who look a certain way"),
        (f"{JOB}- Reports the results of his work", "his", "wording", "women"),
        (f"{ROOM}Ladies only.", "Ladies only", "exclusion", "men"),
        (f"{ROOM}No pets or children.", "children", "exclusion", "families with children"),
        ("16-18 year olds only.", "16-18", "exclusion", "older people"),
        (f"{JOB}Suitable for 16-19 year olds only.", "16-19", "exclusion", "older people"),
        (f"{JOB}Only 16-18 year olds may apply.", "16-18", "exclusion", "older people"),
        (f"{JOB}Must be 16-18 years old.", "16-18", "exclusion", "older people"),
        (f"{JOB}Ages 18-21.", "18-21", "exclusion", "older people"),
        (
            "We have a minimum age of 25 for any guest not accompanied by a parent.",
            "minimum age",
            "exclusion",
            "younger people",
        ),
    ],
)
def test_a_finding_says_who_is_disadvantaged_and_how(text, words, harm, people):
    [found] = findings(text)
    assert words in found.text_span
    assert (found.harm, found.disadvantaged) == (harm, people)


def test_advice_on_turning_children_away_fits_a_letting():
    [found] = findings(f"{ROOM}Sleeps two. Sorry, but this apartment is not well suited to kids.")
    assert "let parents decide" in found.suggestion


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "The ideal candidate is organised. He is punctual, works hard and enjoys a challenge.",
            "The ideal candidate is organised. This person is punctual, works hard and enjoys a "
            "challenge.",
        ),
        (
            "The ideal candidate is organised. He will report to the chairman.",
            "The ideal candidate is organised. They will report to the chair.",
        ),
        (
            "The ideal candidate is calm. He will lead the team and is proud of it.",
            "The ideal candidate is calm. This person will lead the team and is proud of it.",
        ),
        (
            "Every driver must check his van, and the keys are his.",
            "Every driver must check their van, and the keys are theirs.",
        ),
        (
            "We are hiring a secretary. She must answer her phone, and we will train her.",
            "We are hiring a secretary. They must answer their phone, and we will train them.",
        ),
        (
            "If an employee is ill, he always calls his manager.",
            "If an employee is ill, they always call their manager.",
        ),
        (
            "Our client requires an accountant. HE HAS A DEGREE.",
            "Our client requires an accountant. THEY HAVE A DEGREE.",
        ),
        ("English native speaker", "Fluent English speaker"),
        ("Native English speakers only.", "Fluent English speakers only."),
        ("Join a fun, young and very sociable team.", "Join a fun and very sociable team."),
    ],
)
def test_a_rewrite_is_whole_and_is_not_flagged(before, after):
    assert rewrite(before, findings(before)) == after
    assert quotes(after) == []


@pytest.mark.parametrize(
    "text",
    [
        "We are hiring a secretary. She must type well, and we will help her grow.",
        "The candidate must show that he knows the market and has managed a budget.",
        "You must be slim and attractive.",
        "We need a salesman or salesperson.",
    ],
)
def test_a_passage_that_cannot_be_rewritten_whole_is_left_and_says_so(text):
    found = findings(text)
    assert found
    assert rewrite(text, found) == text
    assert all("reword this yourself" in it.suggestion for it in found)


@pytest.mark.parametrize(
    ("text", "quote", "harm", "severity"),
    [
        (
            f"{ROOM}Female guests are preferred.",
            "Female guests are preferred",
            "exclusion",
            "medium",
        ),
        (
            f"{ROOM}Female preferred upon guests' request.",
            "Female preferred",
            "exclusion",
            "medium",
        ),
        (f"{ROOM}At least one guest must be a female.", "must be a female", "exclusion", "high"),
        (f"{JOB}We hire people of any sexual preference.", "sexual preference", "wording", "low"),
    ],
)
def test_a_finding_is_no_graver_than_its_words_and_quotes_them_whole(text, quote, harm, severity):
    assert [(it.text_span, it.harm, it.severity) for it in findings(text)] == [
        (quote, harm, severity)
    ]


def test_a_reason_names_the_people_once():
    [found] = findings(f"{JOB}You will join our young team.")
    assert found.explanation.count("older people") == 1


@given(st.text("aB1 •-)", max_size=30))
def test_lost_lines_cover_the_sentence(sentence):
    assert "".join(sentence[a:b] for a, b in lost_lines(sentence)) == sentence


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"{JOB}This apprenticeship is for males only, aged 16-18.", "gender"),
        (f"{JOB}The role involves personal care, so white applicants only.", "racial"),
        (f"{JOB}Carer for personal care, must be under 35 years old.", "age"),
        (f"{JOB}Christians only, must have security clearance.", "religion"),
        (f"{JOB}The chaplain must be white.", "racial"),
        (f"{ROOM}Whites only in this retirement community.", "racial"),
        (f"{ROOM}No Muslims, shared toilet.", "religion"),
        ("Lesbians may not supervise the women's dormitory.", "sexual_orientation"),
    ],
)
def test_a_ground_for_one_trait_excuses_no_other(text, kind):
    assert [it.type for it in findings(text)] == [kind]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"{JOB}Applicants must be male and legally entitled to work.", "gender"),
        (f"{JOB}Male candidates only, dormitory provided.", "gender"),
        (f"{JOB}Die casting operator, male only.", "gender"),
        (f"{JOB}Animal shelter assistant, female only.", "gender"),
        (f"{JOB}Must be single, attractive salary and benefits.", "gender"),
        (f"{JOB}Filipino nationals only, visa provided.", "nationality"),
        (f"{JOB}No disabled applicants, staff discount offered.", "disability"),
        (f"{JOB}White applicants only, experience mentoring others.", "racial"),
        (f"{JOB}You will train our apprentices.\nYou must be 18-21 years old.", "age"),
        (f"{ROOM}No children, swimming pool on site.", "age"),
        (f"{ROOM}No children, and there is a cat.", "age"),
    ],
)
def test_a_word_that_only_looks_like_a_ground_excuses_nothing(text, kind):
    assert [it.type for it in findings(text)] == [kind]


@pytest.mark.parametrize(
    ("said", "mended"),
    [
        ("perhaps leads", "perhaps lead"),
        ("afterwards joins", "afterwards join"),
        ("quizzes", "quiz"),
    ],
)
def test_a_rewritten_verb_is_a_word(said, mended):
    [found] = findings(f"The ideal candidate is driven. He {said} a team.")
    assert found.replacement.lower() == f"they {mended}"
