import { Menu, Portal } from "@mantine/core";
import { Fragment } from "react";
import type { Position } from "../api/types";
import { Keys } from "../palette/Keys";
import type { Choice } from "../palette/store";

export interface Offer {
  point: Position;
  label: string;
  choices: Choice[];
}

/** A menu at a point of the screen, with a line between its groups. */
export function PointMenu({ point, label, choices, onClose }: Offer & { onClose: () => void }) {
  return (
    <Menu
      opened
      onClose={onClose}
      closeOnItemClick={false}
      returnFocus={false}

      offset={0}
      middlewares={{ flip: true, shift: { crossAxis: true, padding: 8 } }}
    >
      <Portal>
        <Menu.Target>
          <div role="button" aria-label={label} style={{ position: "fixed", left: point.x, top: point.y }} />
        </Menu.Target>
      </Portal>
      <Menu.Dropdown miw={200}>
        {choices.map(({ id, label, icon, keys, group, run }, index) => (
          <Fragment key={id}>
            {index > 0 && group !== choices[index - 1]?.group && <Menu.Divider />}
            <Menu.Item
              py={4}
              leftSection={icon}
              rightSection={keys && <Keys keys={keys} aria-hidden />}
              onClick={() => {
                onClose();
                run();
              }}
            >
              {label}
            </Menu.Item>
          </Fragment>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
