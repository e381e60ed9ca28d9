from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from campaigns.views import accounts, links, play
from weathergage.views import backup, campaign, home, house_tables, recap, roll_tables, rules, story

of_the_tables = [
    path("", house_tables.all_tables, name="house_tables"),
    path("house.json", house_tables.save_all, name="save_house_tables"),
    path("load/", house_tables.preview_all, name="preview_house_tables"),
    path("confirm/", house_tables.confirm, name="confirm_tables"),
    path("paste/", roll_tables.new, name="new_roll_table"),
    path("paste/save/", roll_tables.add, name="add_roll_table"),
    path("rolls/<slug:rolls>/", roll_tables.edit, name="roll_table"),
    path("rolls/<slug:rolls>/save/", roll_tables.save, name="save_roll_table"),
    path("rolls/<slug:rolls>/copy/", roll_tables.copy, name="copy_roll_table"),
    path("rolls/<slug:rolls>/use/", roll_tables.use, name="use_roll_table"),
    path("rolls/<slug:rolls>/paste/", roll_tables.preview_list, name="preview_list"),
    path("files/<slug:table>.<slug:file_format>", house_tables.export, name="export_table"),
    path("files/<slug:table>/preview/", house_tables.preview_file, name="preview_table"),
    path("<slug:table>/", house_tables.table, name="house_table"),
    path("<slug:table>/new/", house_tables.row, name="new_row"),
    path("<slug:table>/new/save/", house_tables.save_row, name="add_row"),
    path("<slug:table>/row/<slug:key>/", house_tables.row, name="house_row"),
    path("<slug:table>/row/<slug:key>/save/", house_tables.save_row, name="save_row"),
    path("<slug:table>/row/<slug:key>/put-back/", house_tables.put_back, name="put_back"),
]

in_a_campaign: list[URLPattern | URLResolver] = [
    path("", campaign.campaign, name="campaign"),
    path("table/", campaign.shared_screen, name="shared_screen"),
    path("table/chart/", campaign.shared_chart, name="shared_chart"),
    path("table/chart/<uuid:subject_id>/", campaign.shared_chart, name="shared_card"),
    path("quote/", play.quote, name="quote"),
    path("journal/", campaign.journal, name="journal"),
    path("journal/recap/", recap.recap, name="recap"),
    path("journal/recap.md", recap.recap_file, name="recap_file"),
    path("story/", story.story, name="story"),
    path("story/keep/", recap.keep, name="keep_chapter"),
    path("story/share/", story.share, name="share_story"),
    path("story/withdraw/", story.withdraw, name="withdraw_story"),
    path("story/<uuid:chapter_id>/", story.chapter, name="chapter"),
    path("story/<uuid:chapter_id>/save/", story.rewrite, name="rewrite_chapter"),
    path("story/<uuid:chapter_id>/remove/", story.remove, name="remove_chapter"),
    path("rules/", rules.campaign_rules, name="campaign_rules"),
    path("tables/", include(of_the_tables)),
    path("export/", backup.export_campaign, name="export_campaign"),
    path("imported/", backup.imported, name="imported"),
    path("delete/", backup.delete_campaign, name="delete_campaign"),
    path("bring-back/", backup.bring_back, name="bring_back"),
    path("", include("battles.urls")),
    path("", include("voyages.urls")),
    path("", include("shipyard.urls")),
    path("", include("world.urls")),
    path("", include("campaigns.urls")),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/new/", home.create, name="create_campaign"),
    path("campaigns/sample/", home.sample, name="sample"),
    path("c/<int:campaign_id>/", include(in_a_campaign)),
    path("rules/", rules.rulebook, name="rulebook"),
    path("import/", backup.import_campaign, name="import_campaign"),
    path("signin/", accounts.signin, name="signin"),
    path("signout/", accounts.signout, name="signout"),
    path("password/", accounts.password, name="password"),
    path("link/<str:token>/", links.open_link, name="link"),
    path("tale/<str:token>/", story.shared, name="shared_story"),
    path("tale/<str:token>/<uuid:chart_id>/", story.shared_map, name="shared_map"),
    path("healthz", home.health, name="health"),
    path("admin/", admin.site.urls),
]

handler400 = "weathergage.errors.bad_request"
handler403 = "weathergage.errors.forbidden"
handler404 = "weathergage.errors.not_found"
handler500 = "weathergage.errors.server_error"
