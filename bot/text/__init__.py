"""All that players read and type. A language is one .ftl file in this folder."""
