from django.contrib import admin

from scripts_store.models import ScriptVersion
from talkloom.history.admin import FileVersionAdmin

admin.site.register(ScriptVersion, FileVersionAdmin)
