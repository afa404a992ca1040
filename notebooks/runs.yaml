# What `make reproduce` runs. Each name becomes a folder of results/.
quick_start:
  notebook: 00_induce_a_lexicon.ipynb
table2_standard:
  notebook: 01_recreate_known_lexicons.ipynb
  parameters: {domain: standard}
table2_twitter:
  notebook: 01_recreate_known_lexicons.ipynb
  parameters: {domain: twitter}
table2_finance:
  notebook: 01_recreate_known_lexicons.ipynb
  parameters: {domain: finance}
table2_small_corpus:
  notebook: 01_recreate_known_lexicons.ipynb
  parameters: {domain: small_corpus}
reddit:
  notebook: 02_reddit_communities.ipynb
history:
  notebook: 03_historical_change.ipynb
amharic:
  notebook: 04_amharic_expansion.ipynb
what_matters:
  notebook: 05_what_matters.ipynb
speed:
  notebook: 06_speed.ipynb
  parameters: {model: multilingual, repeats: 3}
how_it_works:
  notebook: 07_how_it_works.ipynb
differences:
  notebook: 08_are_the_differences_real.ipynb
small_corpora:
  notebook: 09_small_corpora_and_languages.ipynb
