# Wording that reasons and suggestions share.
advice:
  traits:
    gender: gender
    age: age
    racial: race or ethnicity
    disability: disability or health
    socioeconomic: class or income
    religion: religion
    sexual_orientation: sexual orientation
    nationality: nationality or origin
    appearance: appearance

  # Reasons for the trained model's findings: the first whose `when` matches the offending words,
  # or else their sentence. The last fits anything.
  patterns:
    - when: |
        ^ [sorry/strictly] no/nobody !longer/doubt/matter/wonder/offence/offense
        only $ | ^ only | need not | unsuitable/ineligible/barred/banned/excluded/rejected/refused
        (not/never/won't/cannot/can't) [be] (@barred|@admit|apply/eligible/suitable/allowed/permitted/welcome/suit)
      severity: high
      reason: "{words} shuts people out because of their {trait}."
      suggestion: Remove the restriction.
    - when: |
        prefer+s+red+ence/preferably/ideal+ly/favour+s/favor+s/wanted/required/seeking | looking for
        (must/should) (be/have/look)
      severity: medium
      reason: "{words} makes {trait} a condition or an advantage."
      suggestion: Ask only for what is really needed.
    - when: (despite/surprising+ly/remarkably) | for a/an @person | for someone | even though
      severity: medium
      reason: "{words} treats ability as a surprise, given someone's {trait}."
      suggestion: Give the praise or the criticism with no reference to the group.
    - when: |
        @people _3 (@are|@dont|make/tend/lack/always/never/prefer/belong/should/need/have/love)
        (all/most/typical/like) @group | @innately
      severity: medium
      reason: "{words} generalises about people by their {trait}."
      suggestion: Drop the generalisation.
    - when: "@failing"
      severity: high
      reason: "{words} demeans people because of their {trait}."
      suggestion: Remove the insult.
    - when: he/she/his/her/him
      severity: medium
      reason: "{words} judges a person by their {trait} rather than by what they do."
      suggestion: Leave this out, or give the facts.
    - severity: medium
      reason: "{words} appears to rest on an assumption about {trait}."
      suggestion: Reword it without the assumption.

  # Added to the suggestion for each of the model's findings.
  remedies:
    gender: Use words and standards that fit people of any gender.
    age: Name the skills or the experience that matter, which people have at any age.
    racial: Leave race and ethnicity out, and speak of what the individual does.
    disability: Describe the task rather than the body or mind, and allow for adjustments.
    socioeconomic: Judge by ability or conduct, not by income, schooling or background.
    religion: Leave belief out, and allow for religious observance.
    sexual_orientation: Treat every orientation and every couple alike.
    nationality: Ask only for the language level or the legal right that is needed.
    appearance: Leave looks and body out, and speak of conduct or results.
