import "./app/mantine.css";
import "./app/global.css";

import { MantineProvider } from "@mantine/core";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/client";
import { sessionQuery } from "./api/queries";
import { App } from "./app/App";
import { createStudioTheme, cssVariables } from "./app/theme";
import { loadWording } from "./i18n";

// It travels along with the texts. After a failure, the gate asks again.
queryClient.query(sessionQuery).catch(() => undefined);
void loadWording().then(() =>
  createRoot(document.getElementById("root") ?? document.body).render(
    <StrictMode>
      <MantineProvider theme={createStudioTheme()} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
        <QueryClientProvider client={queryClient}>
          <App />
        </QueryClientProvider>
      </MantineProvider>
    </StrictMode>,
  ),
);
