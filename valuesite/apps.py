from django.apps import AppConfig
from django.contrib.admin import apps as admin


class Site(AppConfig):
    name = "valuesite"
    default = True


class Admin(admin.AdminConfig):
    default = False
    default_site = "valuesite.editor.site.EditorSite"
