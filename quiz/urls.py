from django.urls import path

from quiz import branding, oembed, views
from quiz.previews import views as previews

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
    path("embed/<slug:slug>/oembed.json", oembed.describe, name="oembed"),
    path("preview.png", previews.site, name="preview"),
    path("quiz/<slug:slug>/preview.png", previews.quiz, name="quiz-preview"),
]

urlpatterns = [
    *translated,
    path("brand.css", branding.style, name="brand-style"),
    path("logo.webp", branding.logo, name="logo"),
    path("icon.png", branding.icon, name="icon"),
    path("runs/<run>/questions/<slug:id>/preview.png", previews.question, name="question-preview"),
    path("sitemap.xml", views.sitemap, name="sitemap"),
    path("robots.txt", views.robots, name="robots"),
]
