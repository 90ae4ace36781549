"""Talkloom beside LangGraph, Rasa and Langflow. Each folder of `products` has the same bots in a product's own terms.

Its `driver.py` defines PYTHON (the version to install `requirements.txt` for) and `async start(lab)`, which returns a
`load.Turn`. It may define `async prepare(lab)`, which is not counted as start-up.
"""
