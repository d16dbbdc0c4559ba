"""Optional pretrained models. This is the only part of the package that imports torch or transformers."""

import os

# PyTorch's threads otherwise spin while they wait for each other, which is many times slower beside a training.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
