"""The results that each paper reports. Every `Claim` in a module here gets a row in `claims`, tested or not."""
