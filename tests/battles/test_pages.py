def test_a_new_gm_fights_a_battle_from_nothing(gm, player):
    gm.read("battles:list")
    r = gm.do("battles:start", own_hull="medium-sloop", hull="medium-sloop")
    from battles.models import BattleRow

    [b] = BattleRow.all(gm.campaign)
    while BattleRow.all(gm.campaign)[0].fighting:
        player.read("battles:battle", b.id)
        gm.read("battles:battle", b.id)
        gm.do("battles:next_phase", b.id)
    for n in ("adjust", "reinforcements", "battle"):
        gm.read("battles:" + n, b.id)
    gm.do("battles:settle", b.id)
    assert "Battle report" in gm.read("battles:battle", b.id)
    gm.read("battles:blackpowder")
