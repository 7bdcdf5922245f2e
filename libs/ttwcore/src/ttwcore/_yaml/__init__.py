"""What makes a YAML file mean what its author typed. `ttwcore.yamlfile` puts it together."""
