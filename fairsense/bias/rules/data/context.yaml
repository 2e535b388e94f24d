lexicons:
  comment: is a myth
  frame: myth that
  denial: not
  quoting: said
  group: young
