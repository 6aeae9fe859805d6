from django.contrib.admin import AdminSite


class EditorSite(AdminSite):
    site_header = site_title = "valuesite"
