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
