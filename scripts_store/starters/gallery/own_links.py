import re

from shared import PostProcessingAgent

HOSTS = ("example.com", "www.example.com")
LINK = re.compile(r"https?://[^\s<>()]*[^\s<>().,!?]", re.IGNORECASE)


def checked(link):
    host = link[0].split("/")[2].lower()
    return link[0] if host in HOSTS else "[link removed]"


class agent(PostProcessingAgent):
    async def run(self, tracker_api, value):
        # Models make up links, so only those to your site stay.
        return LINK.sub(checked, value)
