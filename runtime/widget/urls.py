from django.urls import path

from runtime.widget import views

urlpatterns = [
    path("widget.js", views.launcher),
    path("widget/preview", views.preview),
    path("chat/<bot>", views.chat),
    path("chat/<bot>/", views.chat),
]
