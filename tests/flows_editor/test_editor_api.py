def test_a_new_bot_can_be_deployed_as_it_is_and_deleted(api):
    assert [api("post", "/bots", name="Käse & Co", language="de")["id"] for _ in range(2)] == ["kase-co", "kase-co-2"]
    assert api("post", "/bots/kase-co/deployments", note="go")["live"] is True
    api("delete", "/bots/kase-co", 204)
    assert [(bot["id"], bot["flow_count"], bot["live_deployment"]) for bot in api("get", "/bots")] == [
        ("kase-co-2", 1, None),
        ("bot", 2, 1),
    ]
    assert api("get", "/bots/kase-co/draft", 404) == {"detail": "There is no bot 'kase-co'."}


def test_the_catalog_says_which_modes_a_node_supports(api):
    catalog = api("get", "/catalog")
    modes = catalog["modes"]
    assert catalog["defaults"] == {"max_attempts": 5, "passages": 4, "timeout": 10, "timeout_minutes": 5}
    assert (modes["response"], modes["form"]) == (["default", "stream", "advanced_stream"], ["default", "stream"])
