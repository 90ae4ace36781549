import { createTheme, type CSSVariablesResolver } from "@mantine/core";
import { t } from "i18next";

export const MONOSPACE = 'ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace';

const compact = { defaultProps: { size: "xs" } };
const input = { defaultProps: { size: "xs", inputWrapperOrder: ["label", "input", "error", "description"] } };

export const createStudioTheme = () =>
  createTheme({
    primaryColor: "iris",
    primaryShade: 6,
    colors: {
      // prettier-ignore
      iris: ["#f1f0ff", "#e3e1fd", "#c9c6fa", "#aca8f5", "#928dee", "#7570e4", "#5a54d9", "#4c46c4", "#403ba6", "#353187"],
      // prettier-ignore
      dark: ["#e4e4e9", "#bcbcc6", "#9f9fab", "#70707c", "#34343c", "#292930", "#212127", "#19191d", "#131316", "#0e0e10"],
    },
    black: "#1b1b22",
    fontFamily: '-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif',
    fontFamilyMonospace: MONOSPACE,
    fontSizes: { xs: "12px", sm: "13px", md: "13px", lg: "15px", xl: "20px" },
    spacing: { xs: "8px", sm: "12px", md: "16px", lg: "24px", xl: "32px" },
    headings: {
      fontWeight: "600",
      sizes: { h1: { fontSize: "20px" }, h2: { fontSize: "15px" }, h3: { fontSize: "13px" } },
    },
    radius: { sm: "6px", md: "8px" },
    defaultRadius: "sm",
    cursorType: "pointer",
    respectReducedMotion: true,
    components: {
      ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
      Autocomplete: input,
      Badge: { defaultProps: { variant: "light", size: "sm", radius: "sm", tt: "none", fw: 500 } },
      Button: compact,
      Checkbox: compact,
      Combobox: { defaultProps: { keepMounted: false } },
      Menu: { defaultProps: { shadow: "md", position: "bottom-start", withInitialFocusPlaceholder: false } },
      Modal: {
        defaultProps: {
          radius: "md",
          padding: "lg",
          transitionProps: { duration: 100 },
          overlayProps: { backgroundOpacity: 0.4 },
          closeButtonProps: { "aria-label": t("common.close") },
        },
        styles: { content: { border: "1px solid var(--line)" }, title: { fontWeight: 600, fontSize: 15 } },
      },
      MultiSelect: { defaultProps: { ...input.defaultProps, checkIconPosition: "right" } },
      NumberInput: { defaultProps: { ...input.defaultProps, hideControls: true, allowNegative: false } },
      PasswordInput: input,
      SegmentedControl: compact,
      Select: { defaultProps: { ...input.defaultProps, allowDeselect: false, checkIconPosition: "right" } },
      Switch: { defaultProps: { size: "xs", withThumbIndicator: false } },
      TagsInput: input,
      Textarea: { defaultProps: { ...input.defaultProps, autosize: true, maxRows: 14 } },
      TextInput: input,
      Tooltip: { defaultProps: { openDelay: 400, position: "bottom", fz: "xs" } },
    },
  });

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#666673",
    "--mantine-color-error": "#c92a2a",
    "--mantine-color-default-border": "#dcdce2",
    "--mantine-color-teal-light-color": "#066649",
    "--mantine-color-red-light-color": "#a01c1c",
    "--line": "#e7e7ec",
    "--sunken": "#f7f7f9",
    "--raised": "#ffffff",
    "--hover": "#efeff3",
    "--wire": "#a9a9b6",
  },
  dark: {
    "--mantine-color-error": "#ff8787",
    "--mantine-color-anchor": "#aca8f5",
    "--mantine-color-iris-light": "#2b2950",
    "--mantine-color-gray-light": "#2f2f37",
    "--mantine-color-gray-light-hover": "#292930",
    "--mantine-color-red-light": "#43242a",
    "--line": "#2a2a31",
    "--sunken": "#131316",
    "--raised": "#212127",
    "--hover": "#292930",
    "--wire": "#5c5c68",
  },
});
