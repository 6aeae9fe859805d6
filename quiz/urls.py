from django.urls import path

from quiz import branding, views

# Each is also served under /<language>/.
translated = [
    path("", views.landing, name="landing"),
    path("quiz/", views.visit, name="quiz"),
    path("quiz/<slug:slug>/", views.visit, name="quiz-of"),
    path("result/", views.result, name="result"),
    path("result/<run>.json", views.field, name="field"),
    path("result/<run>/details.json", views.details, name="details"),
    path("sentences.json", views.sentences, name="sentences"),
    path("ask/", views.ask, name="ask"),
    path("ask/<slug:slug>/", views.ask, name="ask-of"),
    path("embed/<slug:slug>/", views.embed, name="embed"),
]

urlpatterns = [
    *translated,
    path("brand.css", branding.style, name="brand-style"),
    path("logo.webp", branding.logo, name="logo"),
    path("sitemap.xml", views.sitemap, name="sitemap"),
    path("robots.txt", views.robots, name="robots"),
]
