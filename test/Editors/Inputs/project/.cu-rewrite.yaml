checks: [-*, launch-block-too-large, halve, divide]
rules: [rules.yaml]
