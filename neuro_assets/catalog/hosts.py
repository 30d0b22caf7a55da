"""The publishers that specs download from, and the mirror that can stand in for them."""

import os
import re
from urllib.parse import urlsplit

from neuro_assets.errors import InputError

MIRROR_VARIABLE = "NEURO_ASSETS_MIRROR"

HOSTS = {
    "cbioportal": "https://datahub.assets.cbioportal.org",
    "clue": "https://s3.amazonaws.com/data.clue.io",
    "enrichr": "https://maayanlab.cloud/Enrichr",
    "figshare": "https://ndownloader.figshare.com",
    "gdsc": "https://cog.sanger.ac.uk",
    "geo": "https://ftp.ncbi.nlm.nih.gov/geo",
    "geo_query": "https://www.ncbi.nlm.nih.gov/geo",
    "github": "https://raw.githubusercontent.com",
    "hgnc": "https://storage.googleapis.com/public-download-files/hgnc",
    "jaspar": "https://jaspar.elixir.no/download",
    "mirbase": "https://www.mirbase.org/download",
    "msigdb": "https://data.broadinstitute.org/gsea-msigdb/msigdb",
    "string": "https://stringdb-downloads.org/download",
    "ucsc": "https://hgdownload.soe.ucsc.edu/goldenPath",
    "xena": "https://gdc-hub.s3.us-east-1.amazonaws.com/download",
    "xena_pancan": "https://tcga-pancan-atlas-hub.s3.us-east-1.amazonaws.com/download",
    "xena_tcga": "https://tcga-xena-hub.s3.us-east-1.amazonaws.com/download",
}


def mirrored(host: str, address: str) -> str:
    """Where to ask for a public address, after the entries of `NEURO_ASSETS_MIRROR`, which spaces or commas separate.

    `HOST=BASE` replaces one host's base address. A bare `BASE` serves all the others as `BASE/<server>/<path>`, which
    is the layout that `wget --force-directories` writes.
    """
    bases = {}
    for entry in os.environ.get(MIRROR_VARIABLE, "").replace(",", " ").split():
        match = re.fullmatch(r"(?:(\w+)=)?(https?://[^/]\S*)", entry)
        if not match or (match[1] and match[1] not in HOSTS):
            raise InputError(
                f"{MIRROR_VARIABLE} must list http(s) addresses, each alone or as HOST=ADDRESS. "
                f"The hosts are: {', '.join(HOSTS)}."
            )
        bases[match[1]] = match[2].rstrip("/")
    if host in bases:
        return bases[host] + address.removeprefix(HOSTS[host])
    if None in bases:
        return f"{bases[None]}/{address.removeprefix(f'{urlsplit(address).scheme}://')}"
    return address
