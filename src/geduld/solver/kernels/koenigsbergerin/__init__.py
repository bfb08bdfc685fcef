"""The search of the coach for Königsbergerin's own rules, on the general board."""
