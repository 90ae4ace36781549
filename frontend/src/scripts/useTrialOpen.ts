import { useLocalStorage } from "@mantine/hooks";

export const useTrialOpen = () =>
  useLocalStorage({ key: "trial-open", defaultValue: true, getInitialValueInEffect: false });
