"""The GM's own changes to an entry. They override the rules, and a note says where they break one."""
