"""A running `theater studio`."""

import httpx2

from tests.support.theater import eventually


def leave_the_stage_undrawn(page):
    """Cutting out puppets on every page would take most of a test's time, so their pictures never arrive."""
    page.add_init_script("""{ const real = fetch;
      globalThis.fetch = (url, options) => /^art\\//.test(url) ? new Promise(() => {}) : real(url, options); }""")


class RunningStudio:
    def __init__(self, theater, *args, **options):
        self._start = lambda port: theater("studio", *args, "--headless", "--json", "--port", port, **options)
        self._open(0)

    def _open(self, port):
        self.command = self._start(port)
        listening = self.command.record()
        self.url, self.token = listening["url"], listening["token"]
        self.base = self.url.partition("?")[0]
        headers = {"Authorization": f"Bearer {self.token}"}
        self.http = httpx2.Client(base_url=self.base, headers=headers, trust_env=False, timeout=120)

    def page(self, path):
        """The address of a page, such as `record?play=duo`, with the token."""
        return f"{self.base}{path}{'&' if '?' in path else '?'}token={self.token}"

    def jobs(self):
        return self.http.get("studio/status").json()["jobs"]

    def ended(self, job_id):
        """Wait for a job to end, and return it."""

        def job():
            return next((each for each in self.jobs() if each["id"] == job_id and each["state"] != "running"), None)

        return eventually(job, 120)

    def restart(self, page=None):
        """Press Ctrl-C, and start again on the same port. A page is given the new address, as a user would paste it."""
        self.command.ctrl_c()
        assert self.command.finish() == 130
        self.http.close()
        self._open(httpx2.URL(self.base).port)
        if page:
            assert page.locator(".connection:has(input:visible)").bounding_box()["height"] < 250  # it hides little
            page.get_by_label("The studio's address").fill(self.url)
            page.locator(".connection").wait_for(state="hidden")
