// The block's editor. WordPress runs it as it is, so it has no imports and no JSX.
(({ blockEditor, blocks, components, element, escapeHtml, htmlEntities, i18n }, attributes) => {
  const { BlockControls, InspectorControls, MediaPlaceholder, MediaReplaceFlow, useBlockProps } = blockEditor;
  const { FormTokenField, PanelBody, SelectControl, TextControl, ToggleControl } = components;
  const { createElement: h } = element;
  const { __ } = i18n;

  const MAIN_SETTINGS = ['effect', 'trigger', 'grid', 'width', 'alt', 'text', 'loop', 'controls'];

  function Setting({ attribute, value, onChange }) {
    const { name, description, type, options, default: fallback } = attribute;
    const common = { label: name, help: description.replaceAll('`', ''), onChange };
    if (type === 'boolean') return h(ToggleControl, { ...common, checked: !!value });
    if (name === 'effect') {
      return h(FormTokenField, {
        label: name,
        value: (value ?? fallback).split(' ').filter((word) => word !== 'none'),
        suggestions: options,
        __experimentalExpandOnFocus: true,
        onChange: (words) => onChange(words.join(' ') || 'none'),
      });
    }
    if (options && !/string|number/.test(type)) {
      const choices = options.map((option) => ({ label: option, value: option }));
      return h(SelectControl, { ...common, value: value ?? fallback, options: choices });
    }
    return h(TextControl, { ...common, value: value ?? '', placeholder: `${fallback || ''}` });
  }

  /** Values are stored with entities, as WordPress strips markup from what authors save. */
  function convert(settings, convertText) {
    const known = attributes.filter(({ name }) => settings[name]);
    return Object.fromEntries(
      known.map(({ name }) => [name, settings[name] === true || convertText(`${settings[name]}`)]),
    );
  }

  function Edit({ attributes: block, setAttributes }) {
    const settings = convert(block.settings, htmlEntities.decodeEntities);
    const change = (changes) =>
      setAttributes({
        id: 'src' in changes ? changes.id : block.id,
        settings: convert({ ...settings, ...changes }, escapeHtml.escapeEditableHTML),
      });
    const picker = {
      allowedTypes: ['image', 'video'],
      accept: 'image/*,video/*',
      onSelect: ({ id, url, alt }) => change({ id, src: url, alt: alt || settings.alt }),
      onSelectURL: (src) => change({ src }),
    };
    const panel = (title, initialOpen, shown) =>
      h(
        PanelBody,
        { title, initialOpen },
        shown.map((attribute) =>
          h(Setting, {
            key: attribute.name,
            attribute,
            value: settings[attribute.name],
            onChange: (value) => change({ [attribute.name]: value }),
          }),
        ),
      );
    const main = MAIN_SETTINGS.map((wanted) => attributes.find(({ name }) => name === wanted));
    const labels = {
      title: __('Pixel Blocks', 'pixel-blocks'),
      instructions: __('Choose a picture or a video, or type a text in the block settings.', 'pixel-blocks'),
    };

    return h(
      'div',
      useBlockProps(),
      h(
        InspectorControls,
        null,
        panel(__('Settings', 'pixel-blocks'), true, main),
        panel(
          __('More settings', 'pixel-blocks'),
          false,
          attributes.filter((each) => !main.includes(each)),
        ),
      ),
      settings.src &&
        h(
          BlockControls,
          { group: 'other' },
          h(MediaReplaceFlow, { ...picker, mediaId: block.id, mediaURL: settings.src }),
        ),
      settings.src || settings.text
        ? h('pixel-blocks', { ...(block.align && { width: '100%' }), ...settings })
        : h(MediaPlaceholder, { ...picker, icon: 'screenoptions', labels }),
    );
  }

  blocks.registerBlockType('pixel-blocks/picture', { edit: Edit, save: () => null });
})(window.wp, window.pixelBlocksAttributes);
