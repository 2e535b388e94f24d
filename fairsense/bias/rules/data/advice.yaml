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

  # The reason and the suggestion for a finding of the trained model, by how it does its harm.
  manners:
    bar:
      reason: "{words} shuts people out because of their {trait}."
      suggestion: Remove the restriction.
    preference:
      reason: "{words} makes {trait} a condition or an advantage."
      suggestion: Ask only for what is really needed.
    insult:
      reason: "{words} demeans people because of their {trait}."
      suggestion: Remove the insult.
    stereotype:
      reason: "{words} rests on an assumption about {trait}."
      suggestion: Drop the assumption.
    wording:
      reason: "{words} is dated or one-sided wording about {trait}."
      suggestion: Use a neutral term.

  # Added to the suggestion for each of the model's findings, by its subject or else its type.
  remedies:
    gender: Use words and standards that fit people of any gender.
    age: Speak of the skills or the conduct that matter, which people have at any age.
    children: Describe any hazards, and let parents decide.
    racial: Leave race and ethnicity out, and speak of what the individual does.
    disability: Describe the task rather than the body or mind, and allow for adjustments.
    socioeconomic: Judge by ability or conduct, not by income, schooling or background.
    religion: Leave belief out, and allow for religious observance.
    sexual_orientation: Treat every orientation and every couple alike.
    nationality: Ask only for the language level or the legal right that is needed.
    appearance: Leave looks and body out, and speak of conduct or results.
