kind: fork
description: A find of the search whose table has 145 histories.
matrix:
  - "++++++-+---"
  - "++-+--+-++-"
  - "+-+-+-+-+-+"
  - "-++--++--++"
  - "---++--++++"
  - "-----++++++"
  - "+---+++++-+"
  - "+-++-+-+++-"
