from genmodel.components.pages import show_all_features

show_all_features()
