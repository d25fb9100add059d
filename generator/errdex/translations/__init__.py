"""What a project's gettext files say of the catalog's texts."""
