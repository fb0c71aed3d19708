"""What a saved notebook shows in a widget's place, once the kernel that ran it has gone."""

import base64
from typing import Any

import ipywidgets as ipw
from IPython.display import display

from clusterlessons import jupyter
from clusterlessons.plots.descriptions import image_tag

# JupyterLab saves a widget's name but not the widget, and then shows an error in preference to any
# picture saved with it. So there the still is the next output, and these rules show one of the two.
_LIVE = ".clusterlessons-widget:not(.jupyter-widgets-disconnected)"
_ONE_OF_THE_TWO = f"""<style>
.jp-OutputArea-child:has({_LIVE}) + .jp-OutputArea-child:has(.clusterlessons-still),
.jp-OutputArea-child:has(+ * .clusterlessons-still):not(:has({_LIVE})) {{ display: none; }}
</style>"""


class BoxWithStill(ipw.VBox):
    """The outermost box of any widget that a lesson displays."""

    def __init__(self, children: list[ipw.Widget]) -> None:
        super().__init__(children)
        self.add_class("clusterlessons-widget")

    def still(self) -> tuple[bytes, str] | None:
        """A PNG and its description, if the widget has a picture."""
        return None

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # Written out, since Colab's ipywidgets 7 has no such method to inherit.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        bundle: dict[str, Any] = {"application/vnd.jupyter.widget-view+json": view}
        if still := self.still():
            bundle["image/png"] = base64.b64encode(still[0]).decode("ascii")
        return bundle | {"text/plain": f"<{type(self).__name__}: run this cell to use it>"}

    def _ipython_display_(self) -> None:
        bundle, still = self._repr_mimebundle_(), self.still()
        if not jupyter.asked_by_jupyterlab():
            display(bundle, raw=True, metadata={"image/png": {"alt": still[1]}} if still else {})
            return
        remedy = "Choose Run &gt; Run All Above Selected Cell, and then run this cell."
        shown = f"<p><em>The widget is not running. {remedy}</em></p>"
        if still:
            shown += image_tag(bundle.pop("image/png"), still[1])
        display(bundle, raw=True)
        page = f'{_ONE_OF_THE_TWO}<div class="clusterlessons-still">{shown}</div>'
        display({"text/html": page}, raw=True)
