"""The terms that DEWE+ trains."""

from functools import cached_property

from dewe_core.arrays import Mask
from dewe_core.models.dewe_plus import DewePlus


class DewePlusWithReach(DewePlus):
    @cached_property
    def trained(self) -> Mask:
        return self.vocabulary.in_context_or_definition
