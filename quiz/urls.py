from django.urls import path

from quiz import views

urlpatterns = [
    path("", views.landing, name="landing"),
    path("quiz/", views.visit, name="quiz"),
    path("result/", views.visit, name="result"),
    path("result/<run>.json", views.field, name="field"),
    path("sitemap.xml", views.sitemap, name="sitemap"),
    path("robots.txt", views.robots, name="robots"),
]
