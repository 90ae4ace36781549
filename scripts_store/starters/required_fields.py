from shared import RequiredFields


class required_fields(RequiredFields):
    async def run(self, tracker_api, fields):
        # `fields` are the names of the fields marked as required.
        # Return those to ask for, in order; an optional one may be among them.
        return fields
