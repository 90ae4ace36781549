recipe: default.v1
language: en
pipeline:
policies:
