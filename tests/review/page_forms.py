from html.parser import HTMLParser


class Page(HTMLParser):
    """A page's text, and its forms as a browser would send them untouched."""

    def __init__(self, client, markup):
        super().__init__()
        self.client, self.markup, self.forms, self.texts = client, markup, {}, []
        self._fields = {}
        self.feed(markup)
        self.text = " ".join("".join(self.texts).split())

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._fields = {}
            self.forms[given["id"]] = given["action"], self._fields
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self._fields.setdefault(given.get("name"), []).append(given.get("value", ""))

    def send(self, form, status=200, **typed):
        """`form` is the start of its id. Returns the message."""
        action, fields = next(each for key, each in self.forms.items() if key.startswith(form))
        response = self.client.post(action, data=fields | typed)
        assert response.status_code == status, response.text
        return response.json["message"]
