/** Parts of the editor that heed the role. */
import { Button, Center, EmptyState, MantineThemeProvider } from "@mantine/core";
import { IconLock } from "@tabler/icons-react";
import { t } from "i18next";
import type { PropsWithChildren } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths";
import { useMay, type Role } from "./roles";
import classes from "./team.module.css";

const INPUTS = ["Autocomplete", "MultiSelect", "NumberInput", "Select", "TagsInput"];
const withProps = (names: string[], defaultProps: object) =>
  Object.fromEntries(names.map((name) => [name, { defaultProps }]));
const OFF = { defaultProps: { disabled: true }, classNames: { root: classes.off } };
const READ_ONLY = {
  components: {
    ...withProps([...INPUTS, "Textarea", "TextInput"], { readOnly: true, variant: "filled" }),
    ...withProps(["SegmentedControl"], { readOnly: true }),
    ...withProps(["Checkbox", "CloseButton", "Switch"], { disabled: true }),
    ActionIcon: OFF,
    Button: OFF,
  },
};
const AS_IT_IS = {};
const WORKING = {
  components: {
    ...withProps(["TextInput"], { readOnly: false, variant: "default" }),
    ActionIcon: { defaultProps: { disabled: false }, classNames: { root: "" } },
  },
};

/** Without the role, the inputs inside only show their values, and the buttons are off. Folds and links still work. */
export function EditableBy({ least = "author", children }: PropsWithChildren<{ least?: Role }>) {
  return <MantineThemeProvider theme={useMay(least) ? AS_IT_IS : READ_ONLY}>{children}</MantineThemeProvider>;
}

/** Within `EditableBy`, for controls that change nothing. */
export function ForEveryone({ children }: PropsWithChildren) {
  return <MantineThemeProvider theme={WORKING}>{children}</MantineThemeProvider>;
}

/** A page that nothing leads to without the role, though a bookmark or a colleague's link may. */
export function PageFor({ least, children }: PropsWithChildren<{ least: Role }>) {
  if (useMay(least)) return children;
  return (
    <Center h="100%" p="lg">
      <EmptyState icon={<IconLock />} title={t("access.needs", { role: t(`access.roles.${least}`) })}>
        <Button variant="default" component={Link} href={paths.home}>
          {t("bots.all")}
        </Button>
      </EmptyState>
    </Center>
  );
}
