"""Files and folders that are written atomically and checked when read."""

from twinlex.storage.files import atomic_file
from twinlex.storage.folders import Folder, FolderWriter, StrPath, claim, folder_kind, open_folder, write_folder

__all__ = ["Folder", "FolderWriter", "StrPath", "atomic_file", "claim", "folder_kind", "open_folder", "write_folder"]
